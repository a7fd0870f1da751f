// Runs modules only to look at what they export. Rolldown compiles them in a fifth of the time that jiti's Babel takes,
// and what they share runs once. Code that stays in use is not run this way, since its stack traces would lose their lines.
import { isBuiltin } from "node:module";
import { pathToFileURL } from "node:url";
import { compileFunction } from "node:vm";
import type { Plugin } from "rolldown";
import type { ParseResult } from "rolldown/utils";
import { bundleForNode } from "../output/bundle-for-node.js";
import { isUsers } from "./fresh-loader.js";
import type { Exports, ImportOptions } from "./import-module.js";

type StaticImport = ParseResult["module"]["staticImports"][number];

const ENTRY = "\0entry";
const [PACKAGES, LOADED] = ["__promptbars_packages", "__promptbars_loaded"];

/** Takes in the user's own files, and leaves packages to Node. */
function usersFiles(specifiers: readonly string[], { listener }: ImportOptions): Plugin {
  const entry = specifiers
    .map((specifier) => JSON.stringify(specifier))
    .map((quoted, index) => `import * as m${index} from ${quoted}; ${LOADED}.set(${quoted}, m${index});`);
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
      if (id === ENTRY) return entry.join("\n");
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

/**
 * The exports of each module. Throws if one is broken, or if one asks where its file is, by `import()`, `import.meta`,
 * `require` or `__dirname`. `importModule` can run those, and word the fault.
 */
export async function importBundled(
  specifiers: readonly string[],
  options: ImportOptions,
): Promise<Map<string, Exports>> {
  const code = await bundleForNode({
    input: ENTRY,
    cwd: options.root,
    logLevel: "silent",
    treeshake: false,
    // Whatever the tsconfig says, a module is not run just for its types.
    transform: { typescript: { onlyRemoveTypeImports: false } },
    plugins: [usersFiles(specifiers, options)],
  });
  const { parseSync } = await import("rolldown/utils");
  const { staticImports, dynamicImports, importMetas } = parseSync("bundle.mjs", code).module;
  if (dynamicImports.length + importMetas.length > 0 || /\b__(?:dir|file)name\b/.test(code))
    throw new Error("A module depends on where its file is.");

  // A function, unlike an ES module, is collected after use.
  const rest = staticImports.reduceRight(
    (text, { start, end }) => text.slice(0, start) + text.slice(end),
    code,
  );
  const body = staticImports.flatMap(bindingsOf).join("") + rest.replace(/export \{\};\s*$/, "");
  const run = compileFunction(`"use strict"; return (async () => {${body}\n})();`, [PACKAGES, LOADED]);
  const packages: unknown[] = [];
  for (const { moduleRequest } of staticImports) packages.push(await import(moduleRequest.value));
  const loaded = new Map<string, Exports>();
  await Reflect.apply(run, undefined, [packages, loaded]);
  return loaded;
}
