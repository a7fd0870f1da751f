import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { checkout, withTemplate } from "../support/workspace.js";

test("examples become a readable file, and a changed prompt fails until it is accepted", () => {
  const template =
    '---\nexamples:\n  short: { name: Ada }\n---\n{{role "system"}}Be kind.{{role "user"}}Greet {{name}}.';
  const space = withTemplate(template, {
    "prompts.test.ts": 'import { snapshotExamples } from "promptbars/vitest";\nawait snapshotExamples();',
  });
  const vitest = (...words) =>
    spawnSync(process.execPath, [`${checkout}/node_modules/vitest/vitest.mjs`, "run", ...words], {
      cwd: space.root,
      env: {},
    }).status;

  expect(vitest("--update")).toBe(0);
  expect(space.read("__snapshots__/prompts/p.txt")).toBe(
    "=== short ===\n\n--- system ---\nBe kind.\n\n--- user ---\nGreet Ada.\n",
  );
  space.write({ "templates/p.prompt.hbs": template.replace("kind", "curt") });
  expect(vitest()).toBe(1);
});
