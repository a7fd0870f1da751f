// `diff` must find the old templates and types wherever they were.
import { mkdirSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { scratchFolder, writeFiles } from "../support/workspace.js";
import { committed, repository } from "../support/git.js";

const taking = (list) => `---\narguments: [${list}]\n---\n{{json this}}`;
const breaking = (words) => ({ status: 1, stdout: expect.stringContaining(words) });
const unchanged = { status: 0, stdout: "No prompt changed.\n" };
const config = (folder) => ({ "promptbars.config.mjs": `export default { templates: "${folder}" };` });

test.each([
  ["the config", config("prompts"), []],
  ["a flag", {}, ["--templates", "prompts"]],
])("a templates folder that was renamed, and that %s names", (_, files, flags) => {
  const { space, git } = committed({ "templates/a.prompt": taking("x, y"), "templates/sub/b.prompt": "B" });
  git("mv", "templates", "prompts");
  space.write(files);
  expect(space.run(["diff", "HEAD", ...flags])).toMatchObject(unchanged);
  space.write({ "prompts/a.prompt": taking("x") });
  expect(space.run(["diff", "HEAD", ...flags])).toMatchObject(breaking('argument "y" is removed'));
});

test("in a hook, which may be given GIT_DIR, a package is compared with itself", () => {
  const { space } = committed({
    "templates/a.prompt": "Of the root",
    "packages/app/package.json": "{}",
    "packages/app/templates/b.prompt": "B",
  });
  const env = { ...process.env, GIT_DIR: space.path(".git") };
  expect(space.run(["diff", "HEAD"], { cwd: space.path("packages/app"), env })).toMatchObject(unchanged);
});

test("a config that now names another folder, while both exist", () => {
  const { space } = committed({ "one/a.prompt": "A", "two/b.prompt": "B", ...config("one") });
  space.write(config("two"));
  expect(space.run(["diff", "HEAD"])).toMatchObject(breaking("a: removed"));
});

test("a project whose own folder was renamed", () => {
  const { space, git } = committed({ "old/package.json": "{}", "old/templates/a.prompt": taking("x, y") });
  git("mv", "old", "new");
  space.write({ "new/templates/a.prompt": taking("x") });
  expect(space.run(["diff", "HEAD"], { cwd: space.path("new") })).toMatchObject(breaking('"y" is removed'));
});

test("a project with no templates before has only new prompts", () => {
  const { space } = committed({ "other/templates/theirs.prompt": "Theirs" });
  space.write({ "templates/a.prompt": "A" });
  expect(space.run(["diff", "HEAD"])).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/^a: added\n[^]*\n1 prompt/),
  });
});

test.each([
  ["templates", "", {}],
  ["vendor", "templates/", { "package.json": "{}" }],
])("templates in a submodule at %s", (folder, inner, more) => {
  const shared = scratchFolder();
  writeFiles(shared, { [`${inner}a.prompt`]: taking("x, y"), ...more });
  repository(shared).commit();
  const { space, git, commit } = committed(inner ? config("vendor/templates") : {});
  git("submodule", "add", shared, folder);
  commit();
  expect(space.run(["diff", "HEAD"])).toMatchObject(unchanged);
  space.write({ [`${folder}/${inner}a.prompt`]: taking("x") });
  repository(space.path(folder)).commit();
  commit();
  expect(space.run(["diff", "HEAD~"])).toMatchObject(breaking('"y" is removed'));
});

test("a type in a package of the repository, through another and beside one that is built", () => {
  const manifest = (name, more) => JSON.stringify({ name: `@acme/${name}`, type: "module", ...more });
  const { space } = committed({
    "packages/kinds/package.json": manifest("kinds", { exports: "./index.ts" }),
    "packages/kinds/index.ts": 'export type Kind = "a" | "b";',
    "packages/api/package.json": manifest("api", {
      exports: "./index.ts",
      dependencies: { "@acme/kinds": "*" },
    }),
    "packages/api/index.ts": 'export type { Kind } from "@acme/kinds";',
    "packages/built/package.json": manifest("built", { types: "./dist/index.d.ts" }),
    "packages/built/dist/index.d.ts": "export type Size = number;",
    "templates/p.prompt": taking(
      `{ name: kind, type: 'import("@acme/api").Kind' }, { name: size, type: 'import("@acme/built").Size' }`,
    ),
  });
  mkdirSync(space.path("node_modules/@acme"));
  for (const name of ["kinds", "api", "built"])
    symlinkSync(space.path(`packages/${name}`), space.path(`node_modules/@acme/${name}`), "junction");
  space.write({ "packages/kinds/index.ts": 'export type Kind = "a";' });
  expect(space.run(["diff", "HEAD"])).toMatchObject(breaking('kind no longer takes "b"'));
});

test("a skill that copies a built file, which the old commit lacks", () => {
  const { space } = committed({
    "promptbars.config.mjs": 'export default { skills: ["agents"], allowFiles: ["dist/tool.js"] };',
    "dist/tool.js": "",
    "templates/a.prompt": "---\nskill: { files: [../dist/tool.js] }\n---\nA",
  });
  expect(space.run(["diff", "HEAD"])).toMatchObject(unchanged);
});
