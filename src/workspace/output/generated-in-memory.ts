import { dirname, join, resolve } from "node:path";
import type { Plugin } from "rolldown";

/** Gives a bundler the generated code by its paths from `out`, since what is on disk may be missing or out of date. */
export function generatedInMemory(
  out: string,
  files: Iterable<readonly [path: string, code: string]>,
): Plugin {
  const modules = new Map(Array.from(files, ([path, code]) => [join(out, path), code]));
  return {
    name: "promptbars-generated",
    resolveId(id, importer) {
      if (importer && !id.startsWith(".")) return undefined;
      const path = resolve(importer ? dirname(importer) : ".", id);
      return [path, path.replace(/(?:\.js)?$/, ".ts"), join(path, "index.ts")].find((candidate) =>
        modules.has(candidate),
      );
    },
    load: (id) => modules.get(id),
  };
}
