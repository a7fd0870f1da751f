import { spawn } from "node:child_process";
import { readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { check } from "promptbars/build";
import { expect, test } from "vitest";
import { cli, scratchFolder, withTemplate, workspace, writeFiles } from "../support/workspace.js";

const codes = ({ diagnostics }) => diagnostics.map(({ code }) => code);

test("only what changed is written, and only what promptbars wrote is removed", async () => {
  const space = workspace({
    "templates/a.prompt": "A",
    "templates/b.prompt": "B",
    "generated/prompts/mine.ts": "mine",
    "generated/notes.md": "mine",
  });
  expect((await space.generate()).written).toEqual([
    "generated/prompts/a.ts",
    "generated/prompts/b.ts",
    "generated/index.ts",
    "generated/server.ts",
  ]);
  const { ino } = statSync(space.path("generated/prompts/a.ts"));
  expect(await space.generate()).toEqual({ diagnostics: [], written: [], removed: [] });

  space.remove("templates/b.prompt");
  expect(await space.generate()).toEqual({
    diagnostics: [],
    written: ["generated/index.ts"],
    removed: ["generated/prompts/b.ts"],
  });
  expect(statSync(space.path("generated/prompts/a.ts")).ino).toBe(ino);
  expect(Object.keys(space.output())).toEqual([
    "index.ts",
    "notes.md",
    "prompts/a.ts",
    "prompts/mine.ts",
    "server.ts",
  ]);
});

test.each([
  [
    "an error in one template",
    (space) => space.write({ "templates/p.prompt.hbs": "Changed", "templates/q.prompt": "{{#if}}" }),
  ],
  ["a missing templates folder", (space) => space.remove("templates")],
  [
    "a user's file in the way",
    (space) => space.write({ "templates/p.prompt.hbs": "Changed", "templates/mine.prompt": "New" }),
  ],
])("with %s the old output stays whole", async (_, change) => {
  const space = withTemplate("Text", { "generated/prompts/mine.ts": "mine" });
  await space.generate();
  const before = space.output();
  change(space);
  expect(await space.generate()).toMatchObject({
    diagnostics: expect.arrayContaining([expect.objectContaining({ severity: "error" })]),
    written: [],
    removed: [],
  });
  expect(space.output()).toEqual(before);
});

test("check tells stale, missing and orphaned output, and takes CRLF as fresh", async () => {
  const space = workspace({ "templates/a.prompt": "A", "templates/b.prompt": "B" });
  await space.generate();
  space.write({ "generated/index.ts": space.read("generated/index.ts").replaceAll("\n", "\r\n") });
  expect(await check({ cwd: space.root })).toEqual({ diagnostics: [], stale: false });
  space.remove("templates/b.prompt");
  space.write({ "templates/c.prompt": "C" });
  const before = space.output();
  expect((await check({ cwd: space.root })).diagnostics.map(({ file }) => file)).toEqual([
    "generated/index.ts",
    "generated/prompts/b.ts",
    "generated/prompts/c.ts",
  ]);
  expect(space.output()).toEqual(before);
});

test("{{file}} does not follow a link out of the project", async () => {
  const outside = scratchFolder();
  writeFiles(outside, { "secret.txt": "secret" });
  const space = withTemplate('{{file "./link/secret.txt"}}');
  symlinkSync(outside, space.path("templates/link"), "junction");
  expect(codes(await space.generate())).toEqual(["file-outside-project"]);
});

test("a damaged cache, or damaged output, only costs time", async () => {
  const space = withTemplate("Some text");
  await space.generate();
  const expected = space.output();
  const folder = space.path("node_modules/.cache/promptbars");
  const cache = `${folder}/${readdirSync(folder)[0]}`;
  const good = readFileSync(cache, "latin1");
  for (const damaged of [good.replace("Some text", "Evil text"), good.slice(0, 100), ""]) {
    writeFileSync(cache, damaged, "latin1");
    space.write({ "generated/prompts/p.ts": expected["prompts/p.ts"].slice(0, 90) });
    expect(codes(await space.generate())).toEqual([]);
    expect(space.output()).toEqual(expected);
  }
});

test("the config sets paths and the import style, from any folder of the project", async () => {
  const space = workspace({
    "promptbars.config.ts": `import { defineConfig } from "promptbars/config";
      export default defineConfig({ templates: "prompts", out: "src/gen", importExtension: ".ts", types: "src/types.ts", helpers: "src/helpers.ts" });`,
    "tsconfig.json": '{ "compilerOptions": { "paths": { "@/*": ["./src/*"] } } }',
    "src/types.ts": 'export type { User } from "@/user";',
    "src/user.ts": "export interface User { name: string }",
    "src/helpers.ts": "export const up = (text: string) => text.toUpperCase();",
    "prompts/p.prompt": "---\narguments: [{ name: user, type: User, required: true }]\n---\n{{up user.name}}",
  });
  expect(await space.generate({ cwd: space.path("src") })).toMatchObject({
    diagnostics: [],
    written: ["gen/prompts/p.ts", "gen/index.ts", "gen/server.ts"],
  });
  expect(space.read("src/gen/prompts/p.ts")).toContain(
    'import { up } from "../../helpers.ts";\nimport type { User } from "../../types.ts";',
  );
  expect(space.run(["render", "p", "--args", '{"user":{"name":"a"}}']).stdout).toBe("--- user ---\nA\n");
});

test.skipIf(process.platform === "win32")(
  "unable to write, generate leaves the old output whole",
  async () => {
    const space = workspace({ "templates/a.prompt": "A", "templates/b.prompt": "B" });
    await space.generate();
    const before = space.output();
    space.write({ "templates/a.prompt": "Small", "templates/b.prompt": "Large ".repeat(10_000) });
    // A limit on file size stands in for a full disk, and binds root too.
    const child = spawn(
      "sh",
      ["-c", 'ulimit -f 16; exec "$0" "$1" generate --format json', process.execPath, cli],
      { cwd: space.root },
    );
    expect(codes(JSON.parse((await child.stdout.toArray()).join("")))).toEqual(["unwritable-output"]);
    expect(space.output()).toEqual(before);
  },
);

test("types follow the paths of a tsconfig that is extended, and a broken one is named", async () => {
  const base = (target) => ({
    "base.json": JSON.stringify({ compilerOptions: { paths: { "@app": [target] } } }),
  });
  const space = withTemplate(
    `---\narguments: [{ name: a, required: true, type: 'import("@app").Kind' }]\n---\n{{a}}`,
    {
      "tsconfig.app.json": '{ "extends": "./base.json" }',
      "one.ts": 'export type Kind = "one";',
      "two.ts": 'export type Kind = "two";',
      ...base("./one.ts"),
    },
  );
  expect((await space.load()).p.arguments[0].enum).toEqual(["one"]);
  space.write(base("./two.ts"));
  expect((await space.load()).p.arguments[0].enum).toEqual(["two"]);
  space.write({ "tsconfig.json": '{ "compilerOptions": { ' });
  await expect(space.generate()).rejects.toThrow("tsconfig.json cannot be read");
});

test("templates in the project's own folder keep it as the root", async () => {
  const space = workspace({
    "outside.txt": "Secret",
    "app/package.json": "{}",
    "app/promptbars.config.mjs": 'export default { templates: "." };',
    "app/a.prompt": "{{> tone}}",
    "app/_tone.prompt": "Warm",
    "app/b.prompt": '{{file "../outside.txt"}}',
  });
  const generate = () => space.generate({ cwd: space.path("app") });
  expect(codes(await generate())).toEqual(["file-outside-project"]);
  space.remove("app/b.prompt");
  expect((await generate()).written).toContain("generated/prompts/a.ts");
  expect(space.read("app/generated/prompts/a.ts")).toContain(" from a.prompt. ");
  space.write({ "app/_tone.prompt": "{{#if a}}" });
  expect(codes(await generate())).toEqual(["unbalanced-block"]);
});

test("a package.json among the templates does not hide the project's config", async () => {
  const space = withTemplate("Text", {
    "templates/package.json": "{}",
    "promptbars.config.mjs": 'export default { out: "gen" };',
  });
  expect((await space.generate({ templates: "templates" })).written).toContain("gen/index.ts");
});

test("a linked folder that has gone missing removes no module", async () => {
  const space = withTemplate("Text", { "team/a.prompt": "A" });
  symlinkSync(space.path("team"), space.path("templates/team"), "junction");
  await space.generate();
  space.remove("team");
  expect(await space.generate()).toMatchObject({ diagnostics: [{ code: "unreadable-file" }], removed: [] });
});
