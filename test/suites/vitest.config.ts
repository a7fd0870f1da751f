import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/suites/*.test.ts"],
    // The soak takes every core, and would starve the suites that wait on a clock.
    fileParallelism: false,
    testTimeout: 120_000,
    hookTimeout: 120_000,
    server: { deps: { external: [/\/dist\//] } },
  },
});
