import { dirname, join, resolve, sep } from "node:path";
import type { Plugin } from "rolldown";

/** Gives a bundler the generated code by its paths from `out`, since what is on disk may be missing or out of date. */
export function generatedInMemory(out: string, files: ReadonlyMap<string, string>): Plugin {
  const folder = join(out, sep);
  const codeOf = (path: string): string | undefined =>
    path.startsWith(folder) ? files.get(path.slice(folder.length).replaceAll(sep, "/")) : undefined;
  return {
    name: "promptbars-generated",
    resolveId(id, importer) {
      if (importer && !id.startsWith(".")) return undefined;
      const path = resolve(importer ? dirname(importer) : ".", id);
      return [path, path.replace(/(?:\.js)?$/, ".ts"), join(path, "index.ts")].find(
        (candidate) => codeOf(candidate) !== undefined,
      );
    },
    load: codeOf,
  };
}
