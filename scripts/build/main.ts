// Builds dist/: one bundle per entry point, so that a command starts on a few files, and the declarations.
import { execFileSync } from "node:child_process";
import { cpSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, isAbsolute, join } from "node:path";
import { build, type Plugin } from "rolldown";
import { licences } from "./licences.js";
import { tsMorphPrinter } from "./ts-morph-printer.js";

const entryPoints = {
  index: "src/runtime/index.ts",
  mcp: "src/mcp/index.ts",
  server: "src/server/index.ts",
  "server-workerd": "src/server/workerd.ts",
  "reserve-stdout": "src/server/reserve-stdout.ts",
  client: "src/mcp/client.ts",
  providers: "src/providers/index.ts",
  build: "src/project/index.ts",
  config: "src/project/config.ts",
  vite: "src/integrations/vite.ts",
  vitest: "src/integrations/vitest.ts",
  cli: "src/cli/main.ts",
};

const folderOf = (name: string): string => dirname(createRequire(import.meta.url).resolve(`${name}/package.json`));

/** Of Handlebars, only the parser: its compiler and runtime are never used. */
const commonJsFiles = new Map([["ts-morph", "ts-morph"], ["commander", "commander"], ["handlebars", "handlebars/dist/cjs/handlebars/compiler/base.js"]]);

const REQUIRED = "\0required:";

/** `import` first scans a CommonJS package's source for its exports, which for ts-morph takes 0.1 s. `require` does not. */
const requireCommonJs: Plugin = {
  name: "require-commonjs",
  resolveId(id, importer) {
    if (importer === undefined || importer.includes("node_modules") || id.startsWith(".") || isAbsolute(id)) return undefined;
    const file = commonJsFiles.get(id);
    return file ? REQUIRED + file : { id, external: true };
  },
  load: (id) =>
    id.startsWith(REQUIRED)
      ? `module.exports = process.getBuiltinModule("node:module").createRequire(import.meta.url)("${id.slice(REQUIRED.length)}");`
      : undefined,
};

/** The build that yaml gives Node reads `process.env` for each token, which takes a quarter of its time. */
const yamlParser: Plugin = {
  name: "yaml-parser",
  resolveId: (id) => id === "yaml" ? { id: join(folderOf(id), "browser/index.js"), moduleSideEffects: false } : undefined,
};

rmSync("dist", { recursive: true, force: true });

await build({
  input: entryPoints,
  // For "node", the chunk that all others share would import node:module.
  platform: "neutral",
  plugins: [tsMorphPrinter, yamlParser, requireCommonJs],
  output: {
    dir: "dist",
    postFooter: licences,
    chunkFileNames: "[name]-[hash].js",
    codeSplitting: { groups: [{ name: "runtime", test: /src.runtime/ }] },
  },
});

// The page of `promptbars dev`, with Preact built in. Nothing imports it: the command serves it as files.
cpSync("src/dev/page/static", "dist/dev-page", { recursive: true });
await build({
  input: "src/dev/page/main.tsx",
  platform: "browser",
  tsconfig: "src/dev/page/tsconfig.json",
  output: {
    file: "dist/dev-page/page.js",
    minify: true,
    postFooter: licences,
  },
});

execFileSync(process.execPath, [join(folderOf("typescript"), "bin/tsc"), "-p", "src/tsconfig.build.json"], {
  stdio: "inherit",
});
