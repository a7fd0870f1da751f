// Hundreds of seeded templates, sound and damaged, through the whole compiler and tsc.
import Handlebars from "handlebars";
import { expect, test } from "vitest";
import { chooser, seed } from "../support/random.js";
import { randomData, randomTemplate, schema } from "../support/random-template.js";
import { checkout, readFolder, workspace } from "../support/workspace.js";

function reference(partials) {
  const engine = Handlebars.create();
  const truthy = (value) => (Array.isArray(value) ? value.length > 0 : Boolean(value));
  engine.registerHelper({
    eq: (a, b) => a === b,
    ne: (a, b) => a !== b,
    gt: (a, b) => a > b,
    lte: (a, b) => a <= b,
    not: (a) => !truthy(a),
    and: (a, b) => truthy(a) && truthy(b),
    or: (a, b) => truthy(a) || truthy(b),
    default: (a, b) => (a === undefined || a === "" ? b : a),
    json: (value) => new engine.SafeString(JSON.stringify(value) ?? ""),
  });
  engine.registerPartial(partials);
  // Escaping stays on, since without it Handlebars adds adjacent numbers. The data has nothing to escape.
  return engine;
}

test("well-typed templates render as Handlebars renders them, and type-check", async () => {
  const random = chooser(seed);
  const cases = Array.from({ length: 150 }, (_, id) => ({
    name: `case${id}`,
    ...randomTemplate(random, id),
  }));
  const files = cases.flatMap(({ name, template, partials }) => [
    [`templates/${name}.prompt.hbs`, `---\n${JSON.stringify({ input: { schema } })}\n---\n${template}`],
    ...Object.entries(partials).map(([partial, text]) => [`templates/_${partial}.prompt.hbs`, text]),
  ]);
  const space = workspace(Object.fromEntries(files));
  const libraries = [(await space.load()).prompts, await space.loadFromMemory()];
  for (const { name, template, partials } of cases) {
    const render = reference(partials).compile(template);
    for (let round = 0; round < 12; round++) {
      const data = randomData(random);
      for (const prompts of libraries)
        expect(prompts[name].render(data)[0].content, JSON.stringify({ template, partials, data })).toBe(
          render(data),
        );
    }
  }
  expect(space.typeErrors()).toBe("");
});

test("a mutated template gives a located diagnostic or code that type-checks and loads", async () => {
  const random = chooser(seed);
  const library = readFolder(`${checkout}/templates`);
  const originals = [
    ...Object.entries(library).flatMap(([path, text]) =>
      /^[^_]*\.hbs$/.test(path) ? text.replace(/^name: .*\n/m, "") : [],
    ),
    // With no frontmatter, these go through inference.
    ...Array.from({ length: 12 }, (_, id) =>
      randomTemplate(random, id).template.replace(/\{\{> .*?\}\}/g, ""),
    ),
  ];
  const pieces = [
    "{{",
    "}}",
    "{{#if ",
    "{{/if}}",
    "{{else}}",
    "{{#each ",
    "../",
    "this",
    "@index",
    "(",
    ")",
    '"',
    "`",
    "${",
    "*/",
    "\\",
    ": ",
    "- ",
    "\n",
    "  ",
    "[",
    "]",
    "?",
    "#",
    "&a ",
    "*a",
    "null",
    "0",
    "[]",
    "~",
    ".length",
    "any",
    "\u2028",
    "json ",
    "__proto__",
    "constructor",
  ];
  const mutate = (text) => {
    const words = text.split(/\b/);
    const at = random.below(words.length);
    words.splice(
      at,
      random.below(3),
      ...random.times(1, () => random.pick(random.chance(50) ? pieces : words)),
    );
    return words.join("");
  };
  const mutants = Array.from({ length: 700 }, (_, id) => [
    `templates/m${id}.prompt.hbs`,
    random.times(1, () => 0).reduce(mutate, mutate(random.pick(originals))),
  ]);
  const shared = Object.entries(library).filter(([path]) => !/^[^_]*\.hbs$/.test(path));
  const space = workspace(
    Object.fromEntries([...mutants, ...shared.map(([path, text]) => [`templates/${path}`, text])]),
  );

  const errors = (await space.generate()).diagnostics.filter(({ severity }) => severity === "error");
  for (const error of errors) {
    expect(error.line, error.message).toBeLessThanOrEqual(space.read(error.file).split("\n").length);
    expect(error.hint, error.message).toBeTruthy();
  }
  const refused = new Set(errors.map(({ file, hint }) => /Included by (.*)\.$/.exec(hint)?.[1] ?? file));
  for (const file of refused) space.remove(file);
  const { prompts } = await space.load();
  expect(refused.size).toBeGreaterThan(100);
  expect(Object.keys(prompts).length).toBeGreaterThan(100);
  expect(space.typeErrors()).toBe("");
});
