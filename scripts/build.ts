// Builds dist/: one bundle per entry point, so that a command starts on a few files, and the declarations.
import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, isAbsolute, join } from "node:path";
import { build, type Plugin } from "rolldown";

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

const REQUIRED = "\0required:";

/** `import` first scans a CommonJS package's source for its exports, which for ts-morph takes 0.1 s. `require` does not. */
const requireCommonJs: Plugin = {
  name: "require-commonjs",
  resolveId(id, importer) {
    if (importer === undefined || id.startsWith(".") || isAbsolute(id)) return undefined;
    const isCommonJs = ["ts-morph", "handlebars", "yaml", "commander"].includes(id);
    return isCommonJs ? REQUIRED + id : { id, external: true };
  },
  load: (id) =>
    id.startsWith(REQUIRED)
      ? `module.exports = process.getBuiltinModule("node:module").createRequire(import.meta.url)("${id.slice(REQUIRED.length)}");`
      : undefined,
};

rmSync("dist", { recursive: true, force: true });

await build({
  input: entryPoints,
  // For "node", the chunk that all others share would import node:module.
  platform: "neutral",
  plugins: [requireCommonJs],
  output: {
    dir: "dist",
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
    postBanner: `/*! Includes Preact.\n${readFileSync("node_modules/preact/LICENSE", "utf8")}*/`,
  },
});

const typescript = dirname(createRequire(import.meta.url).resolve("typescript/package.json"));
execFileSync(process.execPath, [join(typescript, "bin/tsc"), "-p", "src/tsconfig.build.json"], {
  stdio: "inherit",
});
