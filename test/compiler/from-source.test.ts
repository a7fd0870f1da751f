import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { checkout, withTemplate, withTsx } from "../support/workspace.js";

test("the compiler runs from its source, and writes what the built one does", async () => {
  const space = withTemplate("---\ninput: { schema: { who: 'string, A name' } }\n---\nHello {{who}}");
  await space.generate();
  const { status, stderr } = spawnSync(
    process.execPath,
    [...withTsx, join(checkout, "src/cli/main.ts"), "check"],
    { cwd: space.root, encoding: "utf8" },
  );
  expect(status, stderr).toBe(0);
});
