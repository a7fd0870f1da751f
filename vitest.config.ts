import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    // Suites that need more than Node, or that put the product under load, have a config of their own.
    exclude: ["test/suites/**"],
    typecheck: {
      enabled: true,
      tsconfig: "test/tsconfig.json",
      include: ["test/**/*.test-d.ts"],
      exclude: ["test/suites/**"],
    },
    // Most tests wait on a process of their own, so there are more workers than cores.
    maxWorkers: availableParallelism() + 1,
    // TypeScript and the SDKs then load once for each worker. A test that fakes a clock or a global puts it back.
    isolate: false,
    // Reading extra certificates adds 50 ms to each of hundreds of processes, and no test uses TLS.
    env: { NODE_EXTRA_CA_CERTS: "" },
    testTimeout: 60_000,
    hookTimeout: 60_000,
    server: { deps: { external: [/\/dist\//] } },
  },
});
