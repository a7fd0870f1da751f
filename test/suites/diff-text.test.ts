import { expect, test } from "vitest";
import { committed } from "../support/git.js";

const review = (model, temperature, tone) => `---
model: ${model}
config: { temperature: ${temperature}, topP: 1 }
examples:
  short: { code: x = 1 }
---
{{role "system"}}
You review code.
Be ${tone}.
{{role "user"}}
{{code}}`;

test("diff shows what the model will now be told", () => {
  const { space } = committed({
    "templates/review.prompt": review("openai/small", 0, "kind"),
    "templates/greet.prompt": "Hello {{user.name}}",
    "templates/moved.prompt": "One two {{three}}",
  });
  space.write({
    "templates/review.prompt": review("openai/large", 0.5, "curt"),
    "templates/greet.prompt": "Hi {{user.name}}",
    "templates/moved.prompt": "One {{> two}} {{three}}",
    "templates/_two.prompt": "two",
  });
  expect(space.run(["diff", "HEAD"]).stdout).toMatchInlineSnapshot(`
    "greet: changed
      the messages changed, through templates/greet.prompt
      messages:
          --- user ---
        - Hello <user.name>
        + Hi <user.name>
    review: changed
      model changed
      config changed
      the messages changed, through templates/review.prompt
      model:
        - openai/small
        + openai/large
      config:
          {
        -   "temperature": 0,
        +   "temperature": 0.5,
            "topP": 1
          }
      example "short":
          --- system ---
          You review code.
        - Be kind.
        + Be curt.
          
          --- user ---
          x = 1
    2 prompts changed, none in a way that breaks callers.
    "
  `);
  const { prompts } = JSON.parse(space.run(["diff", "HEAD", "--format", "json"]).stdout);
  expect(prompts[1].diffs[0]).toEqual({ title: "model", lines: ["-openai/small", "+openai/large"] });
});

test("each version runs with its own helpers and their imports", () => {
  const { space } = committed({
    "templates/p.prompt": "{{price 5}}",
    "templates/plain.prompt": "Plain",
    "templates/helpers.ts":
      'import { unit } from "../unit.js";\nexport const price = (n: number): string => n + unit;',
    "unit.ts": 'export const unit: string = " USD";',
  });
  space.write({ "unit.ts": 'export const unit: string = " EUR";' });
  expect(JSON.parse(space.run(["diff", "HEAD", "--format", "json"]).stdout).prompts).toMatchObject([
    {
      changes: [{ message: "it uses unit.ts, which changed" }],
      diffs: [{ lines: [" --- user ---", "-5 USD", "+5 EUR"] }],
    },
  ]);
});

test("in Markdown, a prompt's text stays text, and what breaks callers comes first", () => {
  const { space } = committed({ "templates/a.prompt": "Old", "templates/z.prompt": "Z" });
  space.remove("templates/z.prompt");
  space.write({
    "templates/a.prompt":
      '---\nexamples: { "`<b>` @team\\n# one": {} }\n---\n````\n<img src=x> @team\n\u001b[31m',
  });
  const { status, stdout } = space.run(["diff", "HEAD", "--format", "markdown"]);
  expect(status).toBe(1);
  expect(stdout).toMatchInlineSnapshot(`
    "## Prompts

    2 prompts changed, 1 in a way that breaks callers.

    ### \`z\`: removed

    - **Breaking:** \`the prompt is removed\`

    ### \`a\`: changed

    - \`the messages changed, through templates/a.prompt\`

    \`\` example "\`<b>\` @team�# one" \`\`

    \`\`\`\`\`diff
      --- user ---
    - Old
    + \`\`\`\`
    + <img src=x> @team
    + �[31m
    \`\`\`\`\`
    "
  `);
});

test("a comment stays within GitHub's limit", () => {
  const { space } = committed({ "templates/a.prompt": "Old", "templates/b.prompt": "Old" });
  space.write({ "templates/a.prompt": "A long line.\n".repeat(10_000), "templates/b.prompt": "New" });
  const { stdout } = space.run(["diff", "HEAD", "--format", "markdown"]);
  expect(stdout.length).toBeLessThan(65_536);
  expect(stdout).toMatch(/too long for this comment[^]*\+ New/);
});

test("a prompt changes with the default of one that it includes", () => {
  const inner = (tone) => `---\narguments: [{ name: tone, default: ${tone} }]\n---\nBe {{tone}}.`;
  const { space } = committed({
    "templates/inner.prompt": inner("kind"),
    "templates/outer.prompt": "{{> inner}}",
  });
  space.write({ "templates/inner.prompt": inner("curt") });
  expect(JSON.parse(space.run(["diff", "HEAD", "--format", "json"]).stdout).prompts[1]).toMatchObject({
    name: "outer",
    diffs: [{ lines: [" --- user ---", "-Be kind.", "+Be curt."] }],
  });
});

test("diff says why it shows no text, where a prompt refuses the sample values", () => {
  const prompt = (tone) => `---\narguments: [{ name: lang, maxLength: 2 }]\n---\nBe ${tone} in {{lang}}.`;
  const { space } = committed({ "templates/p.prompt": prompt("kind") });
  space.write({ "templates/p.prompt": prompt("curt") });
  expect(space.run(["diff", "HEAD"]).stdout).toMatch(/cannot be rendered: [^]*lang[^]*`examples`/);
});
