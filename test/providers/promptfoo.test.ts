// promptfoo is too large to install for one test. This calls the manual's recipe as promptfoo does.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { checkout, withTsx, workspace } from "../support/workspace.js";

const page = readFileSync(join(checkout, "docs/providers.md"), "utf8");

test("the promptfoo recipe gives messages and settings, and checks an answer", async () => {
  const space = workspace({
    "templates/triage.prompt.hbs": /```handlebars\n([^]*?)```/.exec(page)[1],
    "promptfoo.ts": /```ts\n(\/\/ promptfoo\.ts[^]*?)```/.exec(page)[1],
    "app.ts": `import { hasSeverity, prompt } from "./promptfoo.js";
      const vars = { ticket: "{{ 1 + 1 }}", expected: "low" };
      const verdicts = ["low", "high"].map((severity) => hasSeverity({ severity, reason: "r" }, { vars }));
      console.log(JSON.stringify({ ...prompt({ vars }), verdicts }));`,
  });
  expect((await space.generate()).diagnostics).toEqual([]);
  expect(space.typeErrors()).toBe("");
  expect(
    JSON.parse(execFileSync(process.execPath, [...withTsx, "app.ts"], { cwd: space.root, encoding: "utf8" })),
  ).toMatchObject({
    prompt: [{ role: "system" }, { role: "user", content: expect.stringContaining("{{ 1 + 1 }}") }],
    config: {
      passthrough: { max_completion_tokens: 500, response_format: { json_schema: { strict: true } } },
    },
    verdicts: [true, false],
  });
});
