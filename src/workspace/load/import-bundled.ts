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
const [IMPORT, EXPORTS] = ["__promptbars_import", "__promptbars_exports"];

/** Takes in the user's own files, and leaves packages to Node. */
function usersFiles(path: string, { listener }: ImportOptions): Plugin {
  return {
    name: "promptbars-users-files",
    async resolveId(id, importer, { kind }) {
      if (id === ENTRY) return id;
      if (isBuiltin(id)) return undefined;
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

function asAwait({ moduleRequest, entries }: StaticImport): string {
  const module = `await ${IMPORT}(${JSON.stringify(moduleRequest.value)})`;
  const bindings = entries.map(({ importName: { kind, name }, localName }) =>
    kind === "NamespaceObject"
      ? `const ${localName.value} = ${module};`
      : `const { ${JSON.stringify(name ?? "default")}: ${localName.value} } = ${module};`,
  );
  return bindings.join("") || `${module};`;
}

/** A function, unlike an ES module, is collected after use. Throws where a bundle cannot stand for the module. */
async function compile(path: string, options: ImportOptions): Promise<Function> {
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
  const body = module.staticImports.map(asAwait).join("\n") + rest.replace(/export \{\};\s*$/, "");
  return compileFunction(`"use strict"; return (async () => {${body}\n})();`, [IMPORT, EXPORTS]);
}

/** As `importModule`, which takes over where a module is broken or asks where it is, as with `import.meta`. */
export async function importBundled(
  specifier: string,
  options: ImportOptions,
): Promise<Readonly<Record<string, unknown>>> {
  const run = await compile(specifier, options).catch(() => undefined);
  if (!run) return importModule(specifier, options);
  let exports: unknown;
  try {
    await Reflect.apply(run, undefined, [(url: string) => import(url), (all: unknown) => (exports = all)]);
  } catch (error) {
    throw cannotLoad(specifier, error);
  }
  return isRecord(exports) ? exports : {};
}
