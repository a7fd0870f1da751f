// Serves the worker in the given file from workerd, on loopback, until stdin ends.
import { readFileSync } from "node:fs";
import { convertV4MiniflareOptions, Miniflare } from "miniflare";

const miniflare = new Miniflare(
  convertV4MiniflareOptions({
    host: "127.0.0.1",
    port: 0,
    cf: false,
    // Later dates bring Node's built-ins, which the handler must do without.
    compatibilityDate: "2025-01-01",
    modulesRoot: "/",
    modules: [{ type: "ESModule", path: "/worker.mjs", contents: readFileSync(process.argv[2], "utf8") }],
  }),
);
console.error(`serving ${new URL("/mcp", await miniflare.ready)}`);
process.stdin.resume().on("end", () => void miniflare.dispose());
