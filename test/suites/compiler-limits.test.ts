// Each of the compiler's limits refuses input far larger than the heap that the command is given.
import { expect, test } from "vitest";
import { withTemplate } from "../support/workspace.js";

const range = (length, make) => Array.from({ length }, (_, index) => make(index));
const frontmatter = (yaml) => `---\n${yaml}\n---\nText`;
const doubling = (text) => ({
  "templates/_p0.prompt": text,
  ...Object.fromEntries(range(40, (n) => [`templates/_p${n + 1}.prompt`, `{{> p${n}}}{{> p${n}}}`])),
});

const oversized = {
  "file size": ["x".repeat(5_000_001)],
  "embedded file size": ['{{file "./big.txt"}}', { "templates/big.txt": "x".repeat(5_000_001) }],
  "frontmatter size": [frontmatter(`a: ${"x".repeat(500_001)}`)],
  "white space": [`a${" ".repeat(1_000_000)}b {{#if a}}{{/if}}`],
  "nested blocks": ["{{#if a}}".repeat(200) + "{{/if}}".repeat(200)],
  "very many nested blocks": ["{{#if a}}".repeat(50_000) + "{{/if}}".repeat(50_000)],
  "else chain": [`{{#if a}}${"x{{else if a}}".repeat(20_000)}{{/if}}`],
  subexpressions: [`{{not ${"(not ".repeat(20_000)}a${")".repeat(20_000)}}}`],
  "path length": [`{{a${".a".repeat(20_000)}}}`],
  "nested YAML": [frontmatter(`a: ${"[".repeat(20_000)}${"]".repeat(20_000)}`)],
  "YAML nested through aliases": [
    frontmatter(["a0: &a0 x", ...range(300, (n) => `a${n + 1}: &a${n + 1} [*a${n}]`)].join("\n")),
  ],
  "YAML aliases": [
    frontmatter(["a0: &a0 x", ...range(40, (n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]`)].join("\n")),
  ],
  "list dimensions": [frontmatter(`arguments: [{ name: a, type: "string${"[]".repeat(20_000)}" }]`)],
  "a chain of schema references": [
    frontmatter(
      `input:\n  schema:\n    properties: { a: { $ref: "#/$defs/d5000" } }\n    $defs:\n      d0: { type: string }\n${range(5000, (n) => `      d${n + 1}: { items: { $ref: "#/$defs/d${n}" } }`).join("\n")}`,
    ),
  ],
  "partial expansion": ["{{> p40}}", doubling("x")],
  "expanded text": ["{{> p40}}", doubling("x".repeat(1_000_000))],
  "contexts handed on by name": [
    "{{> p40}}",
    {
      "templates/_p0.prompt": "{{json this}}",
      ...Object.fromEntries(range(40, (n) => [`templates/_p${n + 1}.prompt`, `{{> p${n} a=this b=this}}`])),
    },
  ],
  "prompt name": [frontmatter(`name: ${"n".repeat(201)}`)],
};

test.each(Object.keys(oversized))("past the limit on %s, the CLI refuses under a memory cap", (name) => {
  const { status, stdout, stderr } = withTemplate(...oversized[name]).run(["generate", "--format", "json"], {
    env: { NODE_OPTIONS: "--max-old-space-size=256" },
  });
  expect([status, stderr]).toEqual([1, ""]);
  expect(JSON.parse(stdout).diagnostics.map(({ code }) => code)).toContain("limit-exceeded");
});

test("a template four times the largest in public use compiles", async () => {
  const line =
    "Some words of instruction, about {{topic}}, that fill most of a line in a very long prompt file.\n";
  const { p } = await withTemplate(line.repeat(10_000)).load();
  expect(p.render({ topic: "T" })[0].content).toBe(line.replace("{{topic}}", "T").repeat(10_000).trimEnd());
});
