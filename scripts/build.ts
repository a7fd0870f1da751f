// Builds dist/: one bundle per entry point, so that a command starts on a few files, and the declarations.
import { execFileSync } from "node:child_process";
import { cpSync, readFileSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, isAbsolute, join } from "node:path";
import { build } from "rolldown";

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

rmSync("dist", { recursive: true, force: true });

await build({
  input: entryPoints,
  platform: "node",
  external: (id, importer) => importer !== undefined && !id.startsWith(".") && !isAbsolute(id),
  output: { dir: "dist", chunkFileNames: "[name]-[hash].js" },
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
