// Compiles a project's templates in memory, and only those whose inputs have changed.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { findCollisions } from "../compiler/collisions.js";
import type { Layout } from "../compiler/host.js";
import type { Compilation } from "../compiler/index.js";
import { moduleCode } from "../compiler/module-parts.js";
import { modulePath } from "../compiler/names.js";
import { faults } from "../diagnostics/catalogue.js";
import { type Diagnostic, inFile, isError, tidy } from "../diagnostics/diagnostic.js";
import { type Cache, type CacheEntry, digestOf } from "./cache.js";
import { type Batch, compileBatch, loadCompiler } from "./compile-batch.js";
import { scanTemplates } from "./files.js";
import { Inputs } from "./inputs.js";
import { compileInParallel, planFor } from "./parallel.js";
import { type Project, relativePath } from "./project.js";
import { reasonOf } from "./usage-error.js";

export type CompiledPrompt = NonNullable<Compilation["identity"]> &
  NonNullable<Compilation["output"]> & {
    /** The template, from the project's root. */
    path: string;
    entry: CacheEntry;
  };

export interface Library {
  project: Project;
  /** With paths from the working directory. */
  diagnostics: Diagnostic[];
  /** With any error, there are no prompts and no files. */
  failed: boolean;
  prompts: CompiledPrompt[];
  /** The generated code, by its path under the output folder. */
  files: Map<string, string>;
  /** The templates that this run had to compile. */
  compiled: string[];
  /** Every file that the result depends on, from the project's root. */
  inputs: string[];
  /** Changes with the helpers module and with all that it imports. */
  helpersDigest: string;
  cache: Cache;
  /** Whether this run changed the cache. */
  cacheChanged: boolean;
}

export type Progress = (done: number, total: number) => void;

/** Small, so that progress shows and processes finish together. */
const BATCH_SIZE = 20;
const MANY_TEMPLATES = 200;

async function compileStale(
  stale: readonly string[],
  cache: Cache,
  inputs: Inputs,
  layout: Layout,
  progress: Progress | undefined,
): Promise<void> {
  // Most templates ask about helpers, and with this many, compiling them twice costs more than asking TypeScript twice.
  if (stale.length >= MANY_TEMPLATES) await inputs.answer(["helpers:"]);
  let done = 0;
  for (let queue = stale; queue.length > 0;) {
    const results: Batch[] = [];
    const onBatch = (batch: Batch): void => {
      results.push(batch);
      for (const [path, entry] of batch.entries) {
        cache.entries.set(path, entry);
        inputs.learn(entry.inputs);
        progress?.(++done, stale.length);
      }
    };
    const batches = Array.from({ length: Math.ceil(queue.length / BATCH_SIZE) }, (_, index) =>
      queue.slice(index * BATCH_SIZE, (index + 1) * BATCH_SIZE),
    );
    const plan = planFor(queue.length);
    // The index needs the compiler here too.
    if (plan)
      await Promise.all([
        compileInParallel(plan, batches, { ...inputs.world(), layout }, onBatch),
        loadCompiler(),
      ]);
    else for (const paths of batches) onBatch(await compileBatch(paths, inputs, layout));
    queue = results.flatMap(({ waiting }) => waiting);
    await inputs.answer(results.flatMap(({ questions }) => questions));
  }
}

async function libraryFiles(
  prompts: readonly CompiledPrompt[],
  project: Project,
  cache: Cache,
): Promise<Map<string, string>> {
  const { layout, root, configFile, config, name } = project;
  const identity = {
    name,
    configModule: configFile && config.server ? relativePath(root, configFile) : undefined,
  };
  const digest = digestOf(
    JSON.stringify([layout, identity, prompts.map((prompt) => [prompt.name, prompt.module.typeExports])]),
  );
  if (cache.library?.digest !== digest) {
    const { emitIndex, emitServer } = await loadCompiler();
    cache.library = { digest, index: emitIndex(prompts, layout), server: emitServer(identity, layout) };
  }
  const modules = prompts.map(({ names, module }): [string, string] => [
    modulePath(names),
    moduleCode(module),
  ]);
  return new Map([...modules, ["index.ts", cache.library.index], ["server.ts", cache.library.server]]);
}

export function fromWorkingDirectory(
  { cwd, root }: Project,
  diagnostics: readonly Diagnostic[],
): Diagnostic[] {
  return tidy(diagnostics).map((diagnostic) => ({
    ...diagnostic,
    file: relativePath(cwd, join(root, diagnostic.file)),
  }));
}

/** Brings `cache` up to date, and gives the library that it then holds. */
export async function compileLibrary(project: Project, cache: Cache, progress?: Progress): Promise<Library> {
  const found: Diagnostic[] = [];
  let templates: string[] = [];
  try {
    templates = scanTemplates(project.templates, project.layout.templates);
  } catch (error) {
    found.push(
      inFile(
        project.layout.templates,
        existsSync(project.templates)
          ? faults.unreadableFile(
              project.layout.templates,
              reasonOf(error),
              "Mend or remove that folder or link, which may hold templates.",
            )
          : faults.missingTemplates(),
      ),
    );
  }
  const before = { ...cache, size: cache.entries.size };
  const inputs = new Inputs({ project, templates, userTypes: cache.userTypes });
  const { typesModule, helpersModule } = project.layout;
  const layout = {
    ...project.layout,
    typesModule: typesModule && inputs.exists(typesModule) ? typesModule : undefined,
  };

  cache.layout = JSON.stringify(layout);
  const kept = templates.flatMap((path): [string, CacheEntry][] => {
    const entry = cache.layout === before.layout ? cache.entries.get(path) : undefined;
    return entry ? [[path, entry]] : [];
  });
  cache.entries = new Map(kept);
  await inputs.answer(kept.flatMap(([, entry]) => entry.inputs.map(([question]) => question)));
  const stale = templates.filter(
    (path) =>
      !cache.entries.get(path)?.inputs.every(([question, digest]) => inputs.digest(question) === digest),
  );
  if (stale.length > 0) await compileStale(stale, cache, inputs, layout, progress);
  cache.userTypes = inputs.userTypes;

  const named = templates.flatMap((path) => {
    const entry = cache.entries.get(path);
    found.push(...(entry?.compilation.diagnostics ?? []));
    return entry?.compilation.identity ? [{ path, entry, ...entry.compilation.identity }] : [];
  });
  const diagnostics = fromWorkingDirectory(project, [...found, ...findCollisions(named)]);
  const failed = diagnostics.some(isError);
  const prompts = failed
    ? []
    : named.flatMap((prompt) =>
        prompt.entry.compilation.output ? [{ ...prompt, ...prompt.entry.compilation.output }] : [],
      );
  return {
    project,
    diagnostics,
    failed,
    prompts,
    files: failed ? new Map<string, string>() : await libraryFiles(prompts, project, cache),
    compiled: stale,
    helpersDigest: digestOf(
      JSON.stringify([inputs.digest(`source:${helpersModule}`), [...(cache.userTypes?.sources ?? [])]]),
    ),
    inputs: inputs.paths(),
    cache,
    cacheChanged:
      stale.length > 0 ||
      before.size !== cache.entries.size ||
      before.userTypes !== cache.userTypes ||
      before.library !== cache.library,
  };
}
