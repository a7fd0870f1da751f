import { readFileSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import type { Plugin } from "rolldown";
import { GENERATED_MARK } from "../../compiler/targets/generated-mark.js";
import { forBundling } from "../../compiler/targets/typescript/module-parts.js";
import { modulePath } from "../../compiler/names.js";
import { lazyHttpBuiltins, withoutAjv } from "./quick-start.js";
import type { Library } from "../../workspace/library/library.js";
import { bundleForNode } from "../../workspace/output/bundle-for-node.js";
import { generatedInMemory } from "../../workspace/output/generated-in-memory.js";
import { replaceFiles } from "../../workspace/output/write.js";
import { reasonOf, UsageError } from "../../workspace/usage-error.js";
import { refuseKeyIn, withoutRun } from "./without-run.js";

const BANNER = `#!/usr/bin/env node\n${GENERATED_MARK}: an MCP server. Run it with node; --help lists its flags.`;

/** Takes promptbars from this copy, which the project need not have installed. */
function ownPackage(): Plugin {
  const own = createRequire(import.meta.url);
  const entryPoints = new Map<string, string>();
  return {
    name: "promptbars-own-package",
    resolveId: (id) =>
      /^promptbars(?:\/|$)/.test(id)
        ? (entryPoints.get(id) ?? entryPoints.set(id, own.resolve(id)).get(id))
        : undefined,
  };
}

/** Writes the library's server as one ES module, and gives its size in bytes. */
export async function bundleServer(library: Library, outfile: string): Promise<number> {
  if (!/\.m?js$/.test(outfile))
    throw new UsageError("The bundle is an ES module: give --outfile a name that ends in .mjs.");
  const existing = statSync(outfile, { throwIfNoEntry: false });
  const isOwn = existing?.isFile() && readFileSync(outfile, "utf8").slice(0, 200).includes(GENERATED_MARK);
  if (existing && !isOwn) {
    throw new UsageError(
      `promptbars did not write ${outfile}, and will not replace it. Choose another --outfile.`,
    );
  }
  const files = new Map(library.files);
  for (const { names, module } of library.prompts) files.set(modulePath(names), forBundling(module));
  const code = await bundleForNode({
    input: join(library.project.out, "server.ts"),
    cwd: library.project.root,
    resolve: withoutAjv(),
    plugins: [lazyHttpBuiltins, ownPackage(), generatedInMemory(library.project.out, files), withoutRun],
    output: {
      // One character past Latin-1 would double the memory that the source takes.
      minify: { compress: true, mangle: true, codegen: { removeWhitespace: true, asciiOnly: true } },
      postBanner: BANNER,
    },
  }).catch((error: unknown) => {
    throw new UsageError(`The server cannot be bundled: ${reasonOf(error)}`, { cause: error });
  });
  refuseKeyIn(code, library.project);
  replaceFiles([{ path: outfile, text: code }]);
  return Buffer.byteLength(code);
}
