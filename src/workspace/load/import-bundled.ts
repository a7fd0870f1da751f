// Runs a module only to look at what it exports. Rolldown compiles it in a fifth of the time that jiti's Babel takes.
// Code that stays in use is not run this way, since its stack traces would lose their files and lines.
import { isBuiltin } from "node:module";
import { pathToFileURL } from "node:url";
import { compileFunction } from "node:vm";
import type { Plugin } from "rolldown";
import type { ParseResult } from "rolldown/utils";
import { isRecord } from "../../runtime/schema.js";
import { bundleForNode } from "../output/bundle-for-node.js";
import { isUsers } from "./fresh-loader.js";
import { cannotLoad, importModule, type ImportOptions } from "./import-module.js";

type StaticImport = ParseResult["module"]["staticImports"][number];

const ENTRY = "\0entry";
const [PACKAGES, EXPORTS] = ["__promptbars_packages", "__promptbars_exports"];

/** Takes in the user's own files, and leaves packages to Node. */
function usersFiles(path: string, { listener }: ImportOptions): Plugin {
  return {
    name: "promptbars-users-files",
    async resolveId(id, importer, { kind }) {
      if (id === ENTRY) return id;
      // In a bundle, the packages behind a lazy import would be loaded at once.
      if (isBuiltin(id) || kind === "dynamic-import") return { id, external: true };
      const found = await this.resolve(id, importer, { kind });
      if (!found || isUsers(found.id) || !/\.[cm]?js$/.test(found.id)) return found;
      return { id: pathToFileURL(found.id).href, external: true };
    },
    load(id) {
      if (id === ENTRY) return `import * as all from ${JSON.stringify(path)}; ${EXPORTS}(all);`;
      if (!id.startsWith("\0") && isUsers(id)) listener?.onFile(id);
      return undefined;
    },
  };
}

function bindingsOf({ entries }: StaticImport, index: number): string[] {
  return entries.map(({ importName: { kind, name }, localName }) => {
    const member = kind === "NamespaceObject" ? "" : `[${JSON.stringify(name ?? "default")}]`;
    return `const ${localName.value} = ${PACKAGES}[${index}]${member};`;
  });
}

/** A function, unlike an ES module, is collected after use. Throws where a bundle cannot stand for the module. */
async function compile(path: string, options: ImportOptions): Promise<() => Promise<unknown>> {
  const code = await bundleForNode({
    input: ENTRY,
    cwd: options.root,
    logLevel: "silent",
    treeshake: false,
    // Whatever the tsconfig says, a module is not run just for its types.
    transform: { typescript: { onlyRemoveTypeImports: false } },
    plugins: [usersFiles(path, options)],
  });
  const { module } = (await import("rolldown/utils")).parseSync("bundle.mjs", code);
  if (module.dynamicImports.length > 0 || /\b__(?:dir|file)name\b/.test(code))
    throw new Error("It depends on where its files are.");
  const rest = module.staticImports.reduceRight(
    (text, { start, end }) => text.slice(0, start) + text.slice(end),
    code,
  );
  const body = module.staticImports.flatMap(bindingsOf).join("") + rest.replace(/export \{\};\s*$/, "");
  const run = compileFunction(`"use strict"; return (async () => {${body}\n})();`, [PACKAGES, EXPORTS]);
  const packages: unknown[] = [];
  for (const { moduleRequest } of module.staticImports) packages.push(await import(moduleRequest.value));
  return async () => {
    let exports: unknown;
    await Reflect.apply(run, undefined, [packages, (all: unknown) => (exports = all)]);
    return exports;
  };
}

/** As `importModule`, which takes over where a module is broken, or uses `import()`, `import.meta` or `require`. */
export async function importBundled(
  specifier: string,
  options: ImportOptions,
): Promise<Readonly<Record<string, unknown>>> {
  const run = await compile(specifier, options).catch(() => undefined);
  if (!run) return importModule(specifier, options);
  const exports = await run().catch((error: unknown) => {
    throw cannotLoad(specifier, error);
  });
  return isRecord(exports) ? exports : {};
}
