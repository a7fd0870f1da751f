// The app's own TypeScript, as far as templates name it: argument types, schemas and helpers.
import { join } from "node:path";
import type { Helper, TypeAnswer } from "../../compiler/host.js";
import type { KnownFile } from "../files/known-digests.js";
import { relativePath } from "../project/project.js";
import { type ParsedFiles, recordingHost } from "./compiler-host.js";
import { readHelpers } from "./helpers.js";
import { probeFingerprint, type ProbeResult, probeText, readProbe } from "./probe.js";
import { AppProgram, type ProgramPlan } from "./program.js";
import { schemaReader } from "./read-schemas.js";
import { type AppSources, findAmbientFiles, unsavedCode, type UserTypes } from "./sources.js";
import { compilerOptionsFor, optionsWithGlobals, readTsconfigs } from "./tsconfig.js";

interface Questions {
  expressions: readonly string[];
  needsHelpers: boolean;
}

const hasUnresolved = (helpers: ReadonlyMap<string, Helper> | undefined): boolean =>
  [...(helpers?.values() ?? [])].some((helper) => "unusable" in helper && helper.isUnresolved);

/** Lives as long as a watcher or an editor, so that a save costs only the files and the types that it touches. */
export class TypeResolver {
  readonly #sources: AppSources;
  readonly #parsed: ParsedFiles = new Map();
  readonly #seenFiles = new Map<string, KnownFile>();
  readonly #types = new Map<string, { fingerprint: string; answer: TypeAnswer }>();
  #helpers: { fingerprint: string; helpers: Map<string, Helper> } | undefined;

  constructor(sources: AppSources) {
    this.#sources = sources;
  }

  /** Gives `earlier`, which must be current, with the new answers added. */
  async resolve(questions: Questions, earlier: UserTypes | undefined): Promise<UserTypes> {
    const { project, digestOf } = this.#sources;
    const tsconfigs = readTsconfigs(project.root);
    const roots = [...new Set(tsconfigs.roots.map((path) => relativePath(project.root, path) || "."))];
    const search = { roots, seen: this.#seenFiles };
    const result: UserTypes = {
      types: new Map(earlier?.types),
      helpers: earlier?.helpers,
      hasFailures: false,
      sources: new Map(earlier?.sources),
      links: new Map(earlier?.links),
      unsaved: earlier?.unsaved ?? unsavedCode(this.#sources),
      ambient: earlier?.ambient ?? { ...search, paths: findAmbientFiles(search, this.#sources) },
    };
    for (const path of [
      ...tsconfigs.files.map((file) => relativePath(project.root, file)),
      ...result.ambient.paths,
    ])
      result.sources.set(path, digestOf(path));

    const ambientFiles = result.ambient.paths.map((path) => this.#fileName(path));
    let included: Set<string> | undefined;
    const isIncluded = (name: string): boolean => (included ??= new Set(tsconfigs.includedFiles())).has(name);
    // Few types need the globals of the DOM, of Node and of every other package, so those are a second try.
    const left = await this.#answer(questions, result, {
      options: compilerOptionsFor(tsconfigs),
      entries: [],
      ambientFiles,
      isIncluded,
    });
    if (left.expressions.length > 0 || left.needsHelpers)
      await this.#answer(left, result, {
        options: optionsWithGlobals(tsconfigs, project.root),
        entries: ambientFiles.filter(isIncluded),
        ambientFiles: [],
        isIncluded,
      });
    for (const path of this.#sources.appCode.files) result.sources.set(path, digestOf(path));
    result.hasFailures =
      [...result.types.values()].some((answer) => "failure" in answer) || hasUnresolved(result.helpers);
    return result;
  }

  forget(expression: string): void {
    this.#types.delete(expression);
  }

  #fileName(path: string): string {
    return join(this.#sources.project.root, path).replaceAll("\\", "/");
  }

  /** Adds the answers to `result`, and gives the questions that more global types might still answer. */
  async #answer(
    { expressions, needsHelpers }: Questions,
    result: UserTypes,
    plan: Omit<ProgramPlan, "root" | "host">,
  ): Promise<Questions> {
    const { project, appCode, digestOf } = this.#sources;
    const { root, layout } = project;
    const probes = new Map(
      expressions.map((expression, index) => [this.#fileName(`__promptbars_probe_${index}.ts`), expression]),
    );
    const texts = new Map(Array.from(probes, ([name, expression]) => [name, probeText(expression)]));
    const helpersModule = this.#fileName(layout.helpersModule);
    const app = new AppProgram({
      ...plan,
      root,
      host: recordingHost(this.#sources, texts, this.#parsed, result),
      entries: [...probes.keys(), ...(needsHelpers ? [helpersModule] : []), ...plan.entries],
    });

    // A schema's module may run files that TypeScript does not read, such as the JavaScript behind a declaration file.
    const onlyRun = [...appCode.files]
      .filter((path) => !app.program.getSourceFile(this.#fileName(path)))
      .map(digestOf);
    const left: string[] = [];
    const probed = Array.from(probes, ([name, expression]) => {
      const probe = app.program.getSourceFile(name);
      if (!probe) throw new Error(`TypeScript did not read ${name}.`);
      const fingerprint = probeFingerprint(probe, app) + onlyRun.join() + result.unsaved;
      const known = this.#types.get(expression);
      const found: ProbeResult = known?.fingerprint === fingerprint ? known : readProbe(probe, app);
      return { expression, fingerprint, found };
    });
    const schemas = probed.flatMap(({ found }) => ("schema" in found ? found.schema : []));
    const readSchema = schemaReader(schemas, this.#sources);
    const answers = probed.map(async ({ expression, fingerprint, found }) => {
      if ("answer" in found && found.mayNeedGlobals) left.push(expression);
      const answer = "answer" in found ? found.answer : await readSchema(found.schema);
      result.types.set(expression, answer);
      if ("type" in answer) this.#types.set(expression, { fingerprint, answer });
    });
    await Promise.all(answers);
    if (needsHelpers) result.helpers = this.#readHelpers(helpersModule, app);
    return { expressions: left, needsHelpers: needsHelpers && hasUnresolved(result.helpers) };
  }

  #readHelpers(fileName: string, app: AppProgram): Map<string, Helper> {
    const module = app.program.getSourceFile(fileName);
    if (!module) return new Map();
    const fingerprint = app.fingerprint(module);
    if (this.#helpers?.fingerprint === fingerprint) return this.#helpers.helpers;
    const helpers = readHelpers(module, app);
    if (!hasUnresolved(helpers)) this.#helpers = { fingerprint, helpers };
    return helpers;
  }
}
