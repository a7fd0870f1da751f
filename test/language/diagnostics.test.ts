import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { startEditor } from "./editor.js";

const P = "templates/p.prompt.hbs";
const HEAD = "---\narguments:\n  - name: 이름\n    required: true\n---\n";

async function editing(files) {
  const editor = await startEditor(files);
  onTestFinished(() => editor.stop());
  return editor;
}

test("ranges are exact in UTF-16, with any line ends, in text that was never saved", async () => {
  const editor = await editing({ "templates/other.prompt": "Hi" });
  for (const lineEnd of ["\n", "\r\n", "\r"]) {
    await editor.type(P, `${HEAD}👩‍👩‍👧 안녕 {{이름들}}\n{{#if 이름}}🎉 {{이름.}}`.replaceAll("\n", lineEnd));
    const found = await editor.diagnostics(P);
    expect(found.map(({ range }) => editor.textAt(P, range))).toEqual(["이름들", "{{#if 이름}}", "이름."]);
    expect(found[0]).toMatchObject({
      code: "unknown-variable",
      severity: 1,
      range: { start: { line: 5, character: 14 } },
    });
  }
  await editor.close(P);
  await editor.eventually(P).toEqual([]);
});

test("quick fixes take the suggestion, declare the argument and create the partial", async () => {
  const editor = await editing({ [P]: "" });
  async function fixes(text) {
    const position = await editor.type(P, text);
    const actions = await editor.request("codeAction", P, {
      range: { start: position, end: position },
      context: { diagnostics: [] },
    });
    return Object.fromEntries(actions.map(({ title, edit }) => [title, editor.applied(edit)]));
  }
  const crlf = (text) => text.replaceAll("\n", "\r\n");
  expect(await fixes(crlf(`${HEAD}{{이름‸들}}`))).toEqual({
    "Change to 이름": { [P]: crlf(`${HEAD}{{이름}}`) },
    "Declare the argument 이름들": {
      [P]: crlf(`${HEAD.replace("true\n", "true\n  - { name: 이름들, required: true }\n")}{{이름들}}`),
    },
  });
  expect(await fixes("{{> shared/to‸ne}}")).toEqual({
    "Create templates/shared/_tone.prompt.hbs": { "templates/shared/_tone.prompt.hbs": "" },
  });
});

test("diagnostics follow a partial, the app's types, helpers and other prompts", async () => {
  const partial = "templates/_card.prompt.hbs";
  const editor = await editing({
    [P]: "---\narguments:\n  - { name: user, type: User, required: true }\n---\n{{shout user.name}} {{> card}}",
    [partial]: "{{user.name}}",
    "templates/types.ts": 'export type { User } from "../src/user.js";',
    "templates/helpers.ts": "export const shout = (text: string) => text;",
    "src/user.ts": "export interface User { name: string }",
  });
  await editor.type(partial, "{{user.age}}");
  expect((await editor.diagnostics(partial)).map(({ code }) => code)).toEqual(["unknown-field"]);
  editor.write({ "src/user.ts": "export interface User { name: string; age: number }" });
  await editor.eventually(partial).toEqual([]);

  editor.write({ "templates/helpers.ts": "export const shout = (count: number) => count;" });
  await editor.eventually(P).toEqual([expect.stringContaining('"shout" wants a number')]);

  editor.write({ "templates/twin.prompt": "{{> nothing}}" });
  await editor.eventually("templates/twin.prompt").toEqual([expect.stringContaining("nothing")]);
  rmSync(join(editor.root, "templates/twin.prompt"));
  await editor.eventually("templates/twin.prompt").toEqual([]);
});

test("each project has its own config, and one that is broken or missing gives one message", async () => {
  const [a, b, stray] = ["a/prompts/x.prompt.hbs", "b/templates/x.prompt", "a/notes/x.prompt.hbs"];
  const editor = await editing({
    "a/package.json": "{}",
    "a/promptbars.config.ts": 'console.log("hello"); export default { templates: "prompts" };',
    "a/prompts/_only-a.prompt.hbs": "A",
    "b/package.json": "{}",
    "b/promptbars.config.ts": "export default { out: 7 };",
    [b]: "",
    [stray]: "",
    "loose/templates/deep/y.prompt": "",
  });
  for (const path of [a, b, stray, "loose/templates/deep/y.prompt"]) await editor.type(path, "{{> only-a}}");
  expect(await editor.diagnostics(a)).toEqual([]);
  await editor.eventually(b).toEqual([expect.stringMatching(/not checked.*"out" must be a path/)]);
  await editor.eventually(stray).toEqual([expect.stringContaining("not in a project's templates folder")]);
  await editor.eventually("loose/templates/deep/y.prompt").toEqual([expect.stringContaining("only-a")]);
  expect(await editor.ask("completion", b, "{{‸}}")).toBeNull();

  await editor.type(b, "{{> only-a}}");
  editor.write({ "b/promptbars.config.ts": "export default {};" });
  await editor.eventually(b).toEqual([expect.stringContaining("only-a")]);
  editor.write({ "a/promptbars.config.ts": 'export default { templates: "notes" };' });
  await editor.eventually(a).toEqual([expect.stringContaining("not in a project's templates folder")]);
  await editor.eventually(stray).toEqual([expect.stringContaining("only-a")]);
});

test("a tsconfig that does not parse gives one message, until it is mended", async () => {
  const editor = await editing({
    [P]: "{{shout name}}",
    "templates/helpers.ts": "export const shout = (text: string) => text;",
    "tsconfig.json": "{ nope",
  });
  await editor.type(P);
  await editor.eventually(P).toEqual([expect.stringMatching(/not checked.*tsconfig\.json cannot be read/)]);
  expect(await editor.ask("completion", P, "{{shout ‸name}}")).toBeNull();
  editor.write({ "tsconfig.json": "{}" });
  await editor.eventually(P).toEqual([]);
});

test("a project that cannot be opened is checked once the cause is mended, in whichever file", async () => {
  const causes = {
    "broken/package.json": [{ "broken/package.json": "{" }, "not valid JSON", "{}"],
    "absent/types.ts": [
      {
        "absent/package.json": "{}",
        "absent/promptbars.config.mjs": 'export default { types: "types.ts" };',
      },
      "does not exist",
      "export {};",
    ],
    "twice/src/promptbars.config.mjs": [
      {
        "twice/package.json": "{}",
        "twice/promptbars.config.mjs": "export default {};",
        "twice/src/promptbars.config.mjs": "export default {};",
      },
      "two configs",
    ],
  };
  const editor = await editing({});
  for (const [file, [files, message, mended]] of Object.entries(causes)) {
    const path = `${file.split("/")[0]}/${P}`;
    editor.write({ ...files, [path]: "Hi" });
    await editor.type(path);
    await editor.eventually(path).toEqual([expect.stringContaining(message)]);
    if (mended) editor.write({ [file]: mended });
    else rmSync(join(editor.root, file));
    await editor.eventually(path).toEqual([]);
  }
});
