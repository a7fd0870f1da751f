// Runs compiled prompts straight from memory. Scripts, unlike ES modules, are collected once a reload replaces them.
import { join } from "node:path";
import { runInThisContext } from "node:vm";
import type { Import } from "../compiler/emit/identifiers.js";
import * as runtime from "../runtime/index.js";
import type { AnyPrompt } from "../runtime/prompt.js";
import { isList, isRecord } from "../runtime/schema.js";
import type { CacheEntry } from "./cache.js";
import { importModule } from "./import-module.js";
import type { CompiledPrompt, Library } from "./library.js";
import type { Project } from "./project.js";

export interface LoadedPrompt {
  prompt: AnyPrompt;
  /** Absent for a hand-written prompt. */
  compiled?: CompiledPrompt;
}

const loaded = new WeakMap<CacheEntry, { prompt: AnyPrompt; helpersDigest: string }>();

function isPrompt(value: unknown): value is AnyPrompt {
  return isRecord(value) && typeof value["render"] === "function";
}

function isFactory(value: unknown): value is (runtime: object, helpers: object) => unknown {
  return typeof value === "function";
}

async function addScripts(prompts: readonly CompiledPrompt[]): Promise<void> {
  const { transformSync } = await import("rolldown/utils");
  const bindings = (imports: Import[]): string =>
    `{ ${imports.map(({ name, local }) => `${name}: ${local}`).join(", ")} }`;
  for (const { module, entry, path } of prompts) {
    const source = `(${bindings(module.runtimeImports)}, ${bindings(module.helperImports)}) => ${module.code.slice(module.callStart)}`;
    const { code, errors } = transformSync("prompt.ts", source, { tsconfig: false });
    if (errors[0]) throw new Error(`The code generated for ${path} does not parse.`, { cause: errors[0] });
    entry.script = code.trimEnd().replace(/;$/, "");
  }
}

/** `withHelpers: false` is for reading what prompts declare, without running any of the user's code. */
export async function loadPrompts(
  library: Library,
  prompts = library.prompts,
  { withHelpers = true } = {},
): Promise<LoadedPrompt[]> {
  const { root, layout } = library.project;
  const digestFor = ({ module }: CompiledPrompt): string =>
    withHelpers && module.helperImports.length > 0 ? library.helpersDigest : "";
  const stale = prompts.filter((prompt) => loaded.get(prompt.entry)?.helpersDigest !== digestFor(prompt));
  const untranslated = stale.filter(({ entry }) => entry.script === undefined);
  if (untranslated.length > 0) await addScripts(untranslated);
  library.cacheChanged ||= untranslated.length > 0;

  const helpers = stale.some(digestFor) ? await importModule(join(root, layout.helpersModule)) : {};
  const factories: unknown = runInThisContext(
    `"use strict"; [${stale.map(({ entry }) => entry.script).join(",\n")}]`,
    "promptbars:templates",
  );
  for (const [index, compiled] of stale.entries()) {
    const factory = isList(factories) ? factories[index] : undefined;
    const prompt = isFactory(factory) ? factory(runtime, helpers) : undefined;
    if (!isPrompt(prompt)) throw new Error(`The code generated for ${compiled.path} defines no prompt.`);
    loaded.set(compiled.entry, { prompt, helpersDigest: digestFor(compiled) });
  }
  return prompts.flatMap((compiled) => {
    const prompt = loaded.get(compiled.entry)?.prompt;
    return prompt ? [{ prompt, compiled }] : [];
  });
}

/** The prompts in the config's server settings. */
export async function handWrittenPrompts({ config: { server } }: Project): Promise<LoadedPrompt[]> {
  const settings = typeof server === "function" ? await server() : server;
  return Object.values(settings?.prompts ?? []).map((prompt) => ({ prompt }));
}
