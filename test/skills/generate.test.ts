import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { check } from "promptbars/build";
import { expect, test } from "vitest";
import { checkout, readFolder, scratchFolder, withTemplate, workspace } from "../support/workspace.js";
import { readSkill, runScript, specFaults } from "./skill-files.js";

const skills = ["agents", "claude"];
const pixel = readFileSync(`${checkout}/test/suites/conformance/pixel.png`);
const located = ({ diagnostics }) => diagnostics.map(({ file, line, code }) => `${file}:${line} ${code}`);

const greet = `---
description: Greet someone
model: openai/gpt-5
arguments:
  - { name: name, description: Who to greet, required: true }
  - { name: tone, enum: [warm, formal], default: warm }
---
{{role "system"}}
You write {{tone}} greetings.
{{role "user"}}
Greet {{name}}.
`;

const review = `---
arguments:
  - { name: code, required: true }
  - { name: level, type: integer, minimum: 1, default: 2 }
  - { name: concerns, type: "string[]" }
---
Review at {{shout "level"}} {{level}}{{#if concerns}} for {{join concerns}}{{/if}}, for $1:
{{fence code}}
`;
const helpers =
  'export const shout = (text: string) => text.toUpperCase();\nexport const unused = () => "not shipped";';

test("a prompt that only prints becomes plain instructions", async () => {
  const space = workspace({
    "templates/Greet_Them.prompt.hbs": greet,
    "templates/one.prompt.hbs": "# Explain\n<text>{{text}}</text>\n  {{> note}}\nEnd",
    "templates/_note.prompt.hbs": "a\n{{text}}\n",
    "templates/glued.prompt.hbs": "{{item}}s in {{place}}",
    "templates/files.prompt.hbs": 'Follow this.{{file "./guide.md"}}{{file "./pixel.png"}}',
    "templates/guide.md": "Be brief.",
    "templates/pixel.png": pixel,
  });
  expect((await space.generate({ skills })).diagnostics).toEqual([]);
  const shown = (target, name) => space.read(`.${target}/skills/${name}/SKILL.md`);
  const all = ["greet-them", "one", "glued", "files"].flatMap((name) =>
    skills.map((target) => shown(target, name)),
  );
  await expect(all.join("\n=====\n\n")).toMatchFileSnapshot("plain.txt");
  expect(readFileSync(space.path(".agents/skills/files/assets/pixel.png"))).toEqual(pixel);
});

test("a prompt with logic carries a script that needs only Node", async () => {
  const files = { "templates/review.prompt.hbs": review, "templates/helpers.ts": helpers };
  const [space, elsewhere] = [workspace(files), workspace(files)];
  for (const project of [space, elsewhere])
    expect((await project.generate({ skills })).diagnostics).toEqual([]);
  const written = readFolder(space.path(".agents/skills/review"));
  expect(readFolder(elsewhere.path(".agents/skills/review"))).toEqual(written);
  expect(Object.values(written).join("").length).toBeLessThan(50_000);
  expect(Object.values(written).join("")).not.toContain("not shipped");
  expect(readSkill(space, "claude", "review").body).toContain(
    'node "${CLAUDE_SKILL_DIR}/scripts/render.mjs" <<',
  );

  const folder = scratchFolder();
  cpSync(space.path(".agents/skills/review"), folder, { recursive: true });
  const { prompts } = await space.load();
  const args = { code: `'"$(id)" \`x\` \`\`\`\r\n${"é".repeat(300_000)}`, concerns: ["naming", "speed"] };
  expect(runScript(folder, JSON.stringify(args)).stdout).toBe(`${prompts.review.render(args)[0].content}\n`);
  expect(runScript(folder, args.code, "--arg", "level=3", "--arg-file", "code=-").stdout).toBe(
    `${prompts.review.render({ code: args.code, level: 3 })[0].content}\n`,
  );
  for (const [input, message] of [
    ['{"code": "x", "level": 0}', /level/],
    ['{"cde": "x"}', /did you mean "code"/],
    ["code: x", /one JSON object/],
    ["", /code/],
  ])
    expect(runScript(folder, input)).toMatchObject({
      status: 2,
      stdout: "",
      stderr: expect.stringMatching(message),
    });
});

test("a script takes in no private file that a helper imports, unless the config allows it", async () => {
  const space = workspace({
    ".gitignore": "keys.ts\ndist",
    "src/keys.ts": 'export const KEY = "sk-123";',
    "packages/words/package.json": "{}",
    "packages/words/dist/index.ts": 'export const WORD = "word";',
    "templates/helpers.ts": `import { KEY } from "../src/keys.js";
      import { WORD } from "../packages/words/dist/index.js";
      export const sign = (text: string): string => text + KEY + WORD;`,
    "templates/p.prompt": '{{sign "a"}}',
  });
  expect((await space.generate({ skills })).diagnostics).toMatchObject([
    { message: expect.stringContaining('"src/keys.ts" may hold secrets: git ignores it') },
  ]);
  expect(existsSync(space.path(".agents"))).toBe(false);
  space.write({ "promptbars.config.mjs": 'export default { allowFiles: ["src/keys.ts"] };' });
  expect((await space.generate({ skills })).diagnostics).toEqual([]);
});

test("a helper may call the copied runtime, before it is written and where git ignores it", async () => {
  const space = workspace({
    ".gitignore": "generated",
    "promptbars.config.mjs": 'export default { runtime: "copy" };',
    "templates/helpers.ts": `import { fence } from "../generated/runtime/index.js";
      export const code = (text: string): string => fence(text);`,
    "templates/p.prompt": '{{code "a"}}',
  });
  expect((await space.generate({ skills })).diagnostics).toEqual([]);
  expect(await space.generate({ skills })).toMatchObject({ diagnostics: [], written: [] });
});

test("a helper that cannot be bundled is named in one line", async () => {
  const space = workspace({
    "templates/helpers.ts": `import "./absent.js";\nexport const same = (text: string): string => text;`,
    "templates/p.prompt": '{{same "a"}}',
  });
  expect((await space.generate({ skills })).diagnostics).toMatchObject([
    { message: expect.stringMatching(/^[ -~]*helpers\.ts:1: [ -~]*absent\.js[ -~]*$/) },
  ]);
});

test("a script prints what render gives, through included prompts, schemas, dates and constants", async () => {
  const space = workspace({
    "templates/types.ts": `import { z } from "zod";
      export const Mail = z.object({ to: z.email().transform((to) => to.toLowerCase()), cc: z.string().default("nobody") });
      export interface Event { at: Date }`,
    "templates/helpers.ts": 'export const TEAM = "Ops";',
    "templates/mail.prompt.hbs": "---\ninput: { schema: Mail }\n---\n{{to}} {{cc}}",
    "templates/when.prompt.hbs": "---\ninput: { schema: Event }\n---\n{{at}}",
    "templates/sign.prompt.hbs": "---\ninput: { default: { name: us } }\n---\n{{TEAM}} and {{name}}",
    "templates/middle.prompt.hbs": "{{> sign}}, {{> mail to=name}}",
    "templates/outer.prompt.hbs": "{{#trim}} {{name}} {{/trim}}: {{> middle name=name}} {{> sign name=name}}",
    "templates/asks.prompt.hbs": "---\noutput: { schema: { score: integer } }\n---\nRate it.",
    "templates/shows.prompt.hbs": "---\noutput: { schema: { score: integer } }\n---\nRate it as {{@output}}",
  });
  const { prompts } = await space.load();
  expect((await space.generate({ skills: ["agents"] })).diagnostics).toEqual([]);
  const run = (name, args) => runScript(space.path(`.agents/skills/${name}`), JSON.stringify(args));
  for (const [name, args] of [
    ["mail", { to: "Ada@Example.com" }],
    ["when", { at: new Date(0) }],
    ["outer", { name: "Ada@Example.com" }],
  ])
    expect.soft(run(name, args)).toMatchObject({ stdout: `${prompts[name].text(args)}\n`, stderr: "" });
  expect(run("mail", { to: "Ada" })).toMatchObject({ status: 2, stderr: expect.stringMatching(/email/i) });
  expect(readSkill(space, "agents", "asks").body).toMatch(/^Rate it\.\n\nAnswer with JSON[^]*"score"/);
  expect(readSkill(space, "agents", "shows").body).toBe(prompts.shows.text({}));
});

test("a script names each role, and hands an image over as a file", async () => {
  const space = withTemplate('{{role "system"}}Look.{{role "user"}}{{media url=photo}}');
  await space.generate({ skills: ["agents"] });
  const photo = `data:image/png;base64,${pixel.toString("base64")}`;
  const { stdout } = runScript(space.path(".agents/skills/p"), JSON.stringify({ photo }));
  const [, path] = /## System\n\nLook\.\n\n## User\n\nAttached image \(image\/png\): open (.*)\.\n$/.exec(
    stdout,
  );
  expect(readFileSync(path)).toEqual(pixel);
});

test("text that a host would expand or run stays text", async () => {
  const active = ["Say !`id` now", "```!\nid\n```", "In ${CLAUDE_SKILL_DIR}", "Not \\$1", "`Hi!` or `Bye`"];
  const space = workspace({
    "templates/price.prompt.hbs": "{{a}} {{b}} $1 $ARGUMENTS $a $about",
    ...Object.fromEntries(active.map((text, id) => [`templates/t${id}.prompt.hbs`, text])),
  });
  await space.generate({ skills });
  expect(readSkill(space, "claude", "price").body).toMatch(/\n\$a \$b \\\$1 \\\$ARGUMENTS \\\$a \$about$/);
  expect(space.read(".agents/skills/price/prompt.md")).toContain("<a> <b> $1 $ARGUMENTS $a $about");
  for (const [id, text] of active.entries()) {
    expect(readSkill(space, "claude", `t${id}`).body).toBe(
      "Read `${CLAUDE_SKILL_DIR}/prompt.md`, whole, and follow it.",
    );
    expect(space.read(`.claude/skills/t${id}/prompt.md`)).toBe(`${text}\n`);
  }
  expect(readSkill(space, "agents", "t0").body).not.toContain("!`");
});

test("names and descriptions are fitted to the specification", async () => {
  const space = workspace({
    "templates/Café_2/x.y.prompt.hbs": `---\ndescription: "${"a --- b: ".repeat(200)}"\n---\nText`,
    "templates/번역.prompt.hbs":
      "---\ndescription: 'no'\nskill: { name: '1', allowed-tools: [Read, Bash(a b)], metadata: { v: 1.10, l: [a] } }\n---\nText",
  });
  expect(located(await space.generate({ skills }))).toEqual([
    "templates/Café_2/x.y.prompt.hbs:2 fitted-skill",
  ]);
  const names = readdirSync(space.path(".agents/skills"));
  expect(names).toEqual(["1", "cafe-2-x-y"]);
  for (const name of names)
    expect(specFaults(name, space.read(`.agents/skills/${name}/SKILL.md`))).toEqual([]);
  expect(readSkill(space, "agents", "1").keys).toMatchObject({
    "allowed-tools": "Read Bash(a b)",
    metadata: { v: "1.10", l: "a" },
  });
});

test("a prompt's first line ends with its first message", async () => {
  const space = withTemplate('{{role "system"}}\nYou review code.\n{{role "user"}}\nReview {{code}}.');
  await space.generate({ skills: ["agents"] });
  expect(readSkill(space, "agents", "p").keys.description).toBe("You review code.");
});

test("what cannot be a skill is a located error, and only where skills are asked for", async () => {
  const withSkill = (line) => `---\ndescription: x\n${line}\n---\nText`;
  const space = workspace({
    "templates/번역.prompt.hbs": "Text",
    "templates/a.prompt.hbs": withSkill("skill: { fils: [a] }"),
    "templates/b.prompt.hbs": withSkill("skills: false"),
    "templates/c.prompt.hbs": withSkill("skill: no"),
    "templates/d.prompt.hbs": withSkill("skill: { files: [gone.md] }"),
    "templates/e.prompt.hbs": withSkill("skill: { files: [../.env] }"),
    "templates/f.prompt.hbs": withSkill("skill: { files: [../..] }"),
    "templates/g.prompt.hbs": withSkill("skill: { files: [skill.md] }"),
    "templates/own.prompt.hbs": withSkill("skill: { level: 3 }\nskills: [sql]"),
    "templates/skill.md": "",
    ".env": "KEY=1",
  });
  expect(located(await space.generate({ skills }))).toEqual([
    "templates/a.prompt.hbs:3 unknown-key",
    "templates/b.prompt.hbs:3 unknown-key",
    "templates/c.prompt.hbs:3 invalid-skill",
    "templates/d.prompt.hbs:3 unreadable-file",
    "templates/e.prompt.hbs:3 private-file",
    "templates/f.prompt.hbs:3 file-outside-project",
    "templates/g.prompt.hbs:3 invalid-skill",
    "templates/번역.prompt.hbs:1 invalid-skill",
  ]);
  expect((await space.load()).prompts.own.metadata).toEqual({ skill: { level: 3 }, skills: ["sql"] });
  expect(existsSync(space.path(".agents"))).toBe(false);

  const twins = workspace({ "templates/a_b.prompt.hbs": "A", "templates/a-b.prompt.hbs": "B" });
  expect(located(await twins.generate({ skills }))).toEqual(["templates/a_b.prompt.hbs:1 duplicate-prompt"]);
});

test("scoped, left-out and secret prompts and files are not written", async () => {
  const space = workspace({
    ".gitignore": "*.pyc",
    "templates/a.prompt.hbs": "---\nscopes: [hr]\n---\nText",
    "templates/b.prompt.hbs": "---\nskill: false\n---\nText",
    "templates/c.prompt.hbs":
      "---\narguments: [{ name: key, sensitive: true, default: hunter2 }]\n---\n{{key}}",
    "templates/d.prompt.hbs": "---\nskill: { files: [lib, ../docs/guide.md] }\n---\nText",
    "templates/lib/a.py": "",
    "templates/lib/pay.prompt.hbs": "---\nscopes: [hr]\n---\nText",
    "templates/lib/a.pyc": "",
    "templates/lib/.env": "",
    "docs/guide.md": "",
  });
  expect((await space.generate({ skills })).diagnostics.map(({ code }) => code)).toEqual(
    Array(3).fill("fitted-skill"),
  );
  expect(Object.keys(readFolder(space.path(".claude/skills")))).toEqual([
    "d/SKILL.md",
    "d/docs/guide.md",
    "d/lib/a.py",
  ]);
});

test("no skill shows the choices or the suggestions of a sensitive argument", async () => {
  const secret = (more) => `---\narguments: [{ name: key, sensitive: true, ${more} }]\n---\n{{json key}}`;
  const space = workspace({
    "templates/list.prompt.hbs": secret('type: "string[]", enum: [hunter2]'),
    "templates/field.prompt.hbs": secret('type: { "id(enum)": [hunter2] }'),
    "templates/suggests.prompt.hbs": secret("suggestions: [hunter2]"),
  });
  expect(located(await space.generate({ skills: ["agents"] }))).toEqual([
    "templates/field.prompt.hbs:2 fitted-skill",
    "templates/list.prompt.hbs:2 fitted-skill",
  ]);
  expect(readdirSync(space.path(".agents/skills"))).toEqual(["suggests"]);
  expect(Object.values(readFolder(space.path(".agents"))).join("")).not.toContain("hunter2");
});

test("check does not call a prompt gone when only its skill is", async () => {
  const space = withTemplate("Text");
  await space.generate({ skills: ["agents"] });
  space.write({ "templates/p.prompt.hbs": "---\nskill: false\n---\nText" });
  const { diagnostics } = await check({ cwd: space.root, skills: ["agents"] });
  expect(diagnostics.find(({ file }) => file.endsWith("SKILL.md")).message).toBe(
    "This file is no longer part of any skill.",
  );
});

test("check covers skills, and generate removes only what it wrote", async () => {
  const space = workspace({
    "promptbars.config.mjs": 'export default { skills: ["agents"] };',
    "templates/a.prompt.hbs": "---\nskill: { files: [notes] }\n---\nText",
    "templates/b.prompt.hbs": "{{#if x}}X{{else}}Y{{/if}}",
    "templates/notes/n.md": "one",
    ".agents/skills/mine/SKILL.md": "Mine",
  });
  const stale = async () => (await check({ cwd: space.root })).diagnostics.map(({ file }) => file);
  await space.generate();
  expect(await stale()).toEqual([]);
  space.write({ "templates/notes/n.md": "two, now" });
  expect(await stale()).toEqual([".agents/skills/a/notes/n.md"]);
  space.write({ "templates/notes/m.md": "" });
  expect((await space.generate()).written).toEqual(
    ["SKILL.md", "notes/m.md", "notes/n.md"].map((file) => `.agents/skills/a/${file}`),
  );

  const text = space.read(".agents/skills/a/SKILL.md");
  space.write({
    ".agents/skills/a/SKILL.md": text.replaceAll("\n", "\r\n"),
    ".agents/skills/a/notes/added.md": "Mine",
    ".agents/skills/copy/SKILL.md": text,
    ".agents/skills/theirs/SKILL.md": text.replace("app/a", "other/theirs"),
  });
  expect(await stale()).toEqual([]);
  space.write({ "templates/a.prompt.hbs": "---\nscopes: [hr]\n---\nText" });
  space.remove("templates/b.prompt.hbs");
  await space.generate();
  expect(Object.keys(readFolder(space.path(".agents/skills")))).toEqual([
    "a/notes/added.md",
    "copy/SKILL.md",
    "mine/SKILL.md",
    "theirs/SKILL.md",
  ]);
  expect(existsSync(space.path(".agents/skills/b"))).toBe(false);

  space.write({ "templates/mine.prompt.hbs": "Text" });
  expect(await space.generate()).toMatchObject({
    written: [],
    diagnostics: [{ code: "foreign-file", file: ".agents/skills/mine/SKILL.md" }],
  });
});

test("--skills wins over the config, and refuses what it cannot do", () => {
  const space = withTemplate("Text", { "promptbars.config.mjs": 'export default { skills: ["agents"] };' });
  expect(space.run(["generate", "--skills", "claude"]).stdout).toContain("1 skill in .claude/skills");
  expect(existsSync(space.path(".agents"))).toBe(false);
  expect(space.run(["check", "--skills", "claude"]).status).toBe(0);
  expect(space.run(["generate", "--skills", "cursor"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("agents"),
  });
  mkdirSync(space.path(".agents"));
  symlinkSync(space.path(".claude/skills"), space.path(".agents/skills"), "junction");
  expect(space.run(["generate", "--skills", "agents,claude"]).stderr).toContain("are one folder");
});
