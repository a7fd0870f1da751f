import { describe, expect, test } from "vitest";
import { checkout, readFolder, withTemplate, workspace } from "../support/workspace.js";

const library = Object.entries(readFolder(`${checkout}/templates`));

async function outputOf(resave) {
  const space = workspace(
    Object.fromEntries(
      library.map(([path, text]) => [`templates/${path}`, path.endsWith(".hbs") ? resave(text) : text]),
    ),
  );
  const { diagnostics } = await space.generate();
  return diagnostics.length > 0 ? diagnostics : readFolder(space.path("generated/prompts"));
}

const inFrontmatter = (change) => (text) => text.replace(/^---\n[^]*?\n---\n/, change);

describe("the example library, resaved", () => {
  const expected = readFolder(`${checkout}/generated/prompts`);

  test.each([
    ["as it is", (text) => text],
    ["with a byte order mark", (text) => `\ufeff${text}`],
    ["with a zero-width space pasted in front", (text) => text.replace(/^---/, "\u200b---")],
    ["with CRLF", (text) => text.replaceAll("\n", "\r\n")],
    ["with CR alone", (text) => text.replaceAll("\n", "\r")],
    ["with trailing spaces in the frontmatter", inFrontmatter((text) => text.replaceAll("\n", "  \n"))],
    [
      "with blank lines and a licence above",
      inFrontmatter((text) => `\n\n# Licence: MIT\n{{!-- a\nnote --}}\n${text}`),
    ],
  ])("%s gives the same code", async (_, resave) => {
    expect(await outputOf(resave)).toEqual(expected);
  });

  test.each([
    ["UTF-16 with a mark", (text) => Buffer.from(`\ufeff${text}`, "utf16le")],
    ["UTF-16 with none", (text) => Buffer.from(text, "utf16le")],
    ["Latin-1", (text) => Buffer.from(`${text}café`, "latin1")],
  ])("as %s is refused with the cause", async (_, resave) => {
    const diagnostics = await outputOf(resave);
    expect(new Set(diagnostics.map(({ code, hint }) => `${code} ${hint}`))).toEqual(
      new Set(["not-utf8 Save it as UTF-8."]),
    );
  });
});

test("accents, other scripts and folders with spaces", async () => {
  const { prompts } = await workspace({
    "templates/mes idées/résumé.prompt.hbs": "{{> politesse}} {{prénom}} {{имя}} {{名前}}",
    [`templates/mes idées/_politesse.prompt.hbs`]: "Chère",
    "templates/.#résumé.prompt.hbs": "{{#broken",
  }).load();
  expect(prompts["mes-idées-résumé"].render({ prénom: "é", имя: "я", 名前: "名" })[0].content).toBe(
    "Chère é я 名",
  );
});

test("long rules around a labelled value are text", async () => {
  const { p } = await withTemplate("-----\nname: {{name}}\n-----\nGreet").load();
  expect(p.render({ name: "A" })[0].content).toBe("-----\nname: A\n-----\nGreet");
});

test("a heading and rules are text, not frontmatter", async () => {
  const text = "# Reviewer\n\n---\nAudience: beginners\n---\nReview it";
  expect((await withTemplate(text).load()).p.render()[0].content).toBe(text);
});
