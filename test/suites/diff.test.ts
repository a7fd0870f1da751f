import { expect, test } from "vitest";
import { committed } from "../support/git.js";

const prompt = (list, more = "") => `---\narguments: [${list}]\n${more}---\n{{json this}}`;

const answering = (schema) => prompt("a", `output: { schema: ${schema} }\n`);

// Before, after, and words of the change that breaks callers, if one does.
const cases = {
  removed: [prompt("a"), undefined, "the prompt is removed"],
  "argument-removed": [prompt("a, b"), prompt("a"), '"b" is removed'],
  "now-required": [prompt("a"), prompt("{ name: a, required: true }"), "now required"],
  "new-required": [prompt("a"), prompt("a, { name: b, required: true }"), "new, and required"],
  reordered: [prompt("a, b"), prompt("b, a"), "reordered"],
  inserted: [prompt("a, b"), prompt("a, c, b"), "reordered"],
  "enum-narrowed": [
    prompt("{ name: a, enum: [x, y] }"),
    prompt("{ name: a, enum: [x] }"),
    'no longer takes "y"',
  ],
  "made-enum": [prompt("a"), prompt("{ name: a, enum: [x] }"), "was a string"],
  "made-integer": [
    prompt("{ name: a, type: number }"),
    prompt("{ name: a, type: integer }"),
    "now an integer",
  ],
  bounded: [prompt("{ name: a, maxLength: 9 }"), prompt("{ name: a, maxLength: 5 }"), "stricter maxLength"],
  "field-required": [
    prompt("{ name: a, type: { x?: string } }"),
    prompt("{ name: a, type: { x: string } }"),
    "a.x is now required",
  ],
  "item-narrowed": [
    prompt("{ name: a, type: 'any[]' }"),
    prompt("{ name: a, type: 'string[]' }"),
    "a[] was of any type",
  ],
  "field-typed": [
    prompt("{ name: a, type: object }"),
    prompt("{ name: a, type: { n?: number, (*): any } }"),
    "a.n was of any type",
  ],
  untupled: [prompt("{ name: a, type: '[string, string]' }"), prompt("{ name: a, type: 'string[]' }")],
  finer: [
    prompt("{ name: a, type: number, multipleOf: 0.3 }"),
    prompt("{ name: a, type: number, multipleOf: 0.1 }"),
  ],
  coarser: [
    prompt("{ name: a, type: number }"),
    prompt("{ name: a, type: number, multipleOf: 1 }"),
    "stricter multipleOf",
  ],
  scoped: [prompt("a"), prompt("a", "scopes: [admin]\n"), "need the scope admin"],
  added: [undefined, prompt("a")],
  appended: [prompt("a"), prompt("a, b")],
  widened: [
    prompt("{ name: a, type: integer, minimum: 1, required: true }, { name: b, enum: [x] }"),
    prompt("{ name: a, type: number }, b"),
  ],
  loosened: [
    prompt("{ name: a, type: number, minimum: 1, maximum: 5 }"),
    prompt("{ name: a, type: number, exclusiveMinimum: 0, exclusiveMaximum: 6 }"),
  ],
  excluded: [
    prompt("{ name: a, type: number, minimum: 1 }"),
    prompt("{ name: a, type: number, exclusiveMinimum: 1 }"),
    "stricter exclusiveMinimum",
  ],
  "field-renamed": [
    prompt("{ name: a, type: { note?: string } }"),
    prompt("{ name: a, type: { remark?: string } }"),
    "a.note is removed",
  ],
  "field-added": [
    prompt("{ name: a, type: { x: string } }"),
    prompt("{ name: a, type: { x: string, y?: string } }"),
  ],
  closed: [
    prompt("{ name: a, type: object }"),
    prompt("{ name: a, type: { x?: any } }"),
    "a[key] is removed",
  ],
  "same-integers": [
    prompt("{ name: a, type: integer, exclusiveMinimum: 0 }"),
    prompt("{ name: a, type: integer, minimum: 1 }"),
  ],
  "output-field-removed": [
    answering("{ x: string, y?: string }"),
    answering("{ x: string }"),
    "output.y is removed",
  ],
  "output-field-retyped": [answering("{ x: string }"), answering("{ x: number }"), "output.x was a string"],
  "output-field-optional": [
    answering("{ x: string }"),
    answering("{ x?: string }"),
    "output.x may now be absent",
  ],
  "output-item-removed": [
    answering("{ all(array): { x: string, y: string } }"),
    answering("{ all(array): { x: string } }"),
    "output.all[].y is removed",
  ],
  "output-enum-grown": [answering("{ x(enum): [a, b] }"), answering("{ x(enum): [a, b, c] }"), '"c"'],
  "output-enum-shrunk": [answering("{ x(enum): [a, b] }"), answering("{ x(enum): [a] }")],
  "output-field-added": [answering("{ x: string }"), answering("{ x: string, y: number }")],
  "output-removed": [answering("{ x: string }"), prompt("a"), "the output schema is removed"],
  "output-added": [prompt("a"), answering("{ x: string }")],
  described: [prompt("a"), prompt("a", "description: New\n")],
};

const version = (index) =>
  Object.fromEntries(
    Object.entries(cases).flatMap(([name, texts]) =>
      texts[index] ? [[`templates/${name}.prompt`, texts[index]]] : [],
    ),
  );

test("diff tells the changes that break callers from those that do not", () => {
  const { space } = committed(version(0));
  expect(space.run(["diff", "HEAD"])).toMatchObject({ status: 0, stdout: "No prompt changed.\n" });
  space.remove("templates");
  space.write(version(1));
  const { status, stdout } = space.run(["diff", "HEAD", "--format", "json"]);
  expect(status).toBe(1);
  const { prompts } = JSON.parse(stdout);
  for (const [name, [, , words]] of Object.entries(cases)) {
    const breaking = prompts.find((found) => found.name === name).changes.filter((change) => change.breaking);
    expect
      .soft(
        breaking.map(({ message }) => message),
        name,
      )
      .toEqual(words ? [expect.stringContaining(words)] : []);
  }
});

test("diff follows partials and the app's types, and leaves git's state alone", () => {
  const { space, git } = committed({
    "templates/a.prompt": "{{> tone}}",
    "templates/_tone.prompt": "warm",
    "templates/b.prompt":
      "---\narguments: [{ name: s, required: true, type: 'import(\"../state.js\").State' }]\n---\n{{s}}",
    "state.ts":
      'import { z } from "zod";\nconst state = z.enum(["on", "off"]);\nexport type State = z.infer<typeof state>;',
  });
  space.write({ "templates/_tone.prompt": "cold" });
  expect(space.run(["diff", "HEAD"])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("a: changed\n  the messages changed, through templates/_tone.prompt\n"),
  });
  space.write({ "state.ts": 'export type State = "on";' });
  expect(space.run(["diff", "HEAD"])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('s no longer takes "off"'),
  });
  expect(space.run(["diff", "nowhere"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('"nowhere" is not a branch'),
  });
  expect(git("status", "--short")).toBe(" M state.ts\n M templates/_tone.prompt\n");
});
