import { chmodSync, existsSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { importPrompts } from "../../src/tasks/import/index.js";
import { chooser, seed } from "../support/random.js";
import { readFolder, workspace } from "../support/workspace.js";
import { readSkill, specFaults } from "./skill-files.js";

function importing(space, ...paths) {
  const { status, stdout } = space.run(["import", ...paths, "--format", "json"]);
  return { status, ...JSON.parse(stdout) };
}

/** With each argument's name in angle quotes as its value. */
const rendered = (prompt) =>
  prompt
    .render(Object.fromEntries(prompt.arguments.map(({ name }) => [name, `«${name}»`])))
    .map(({ content }) => content)
    .join("");

const hinted = (hint, body) => `---\nargument-hint: ${hint}\n---\n${body}`;
const sample = '```sh\necho "$1"\n```';

// The source's path and text, what it renders to, and the note that it gets.
const cases = [
  [".claude/commands/all.md", "Fix $ARGUMENTS, not \\$ARGUMENTS.", "Fix «input», not \\$ARGUMENTS."],
  [".claude/commands/zero.md", hinted("[file] [line]", "Open $0 at $1."), "Open «file» at «line»."],
  [".claude/commands/index.md", "$ARGUMENTS[1] after $ARGUMENTS[0]", "«arg2» after «arg1»"],
  [
    ".claude/commands/one.md",
    hinted("[pr] [level]", "Review #$1 at $2."),
    "Review #«pr» at «level».",
    /Line 4: .*counts from \$0/,
  ],
  [
    ".claude/commands/named.md",
    "---\narguments: [issue, this]\n---\n$issue, $issues, $this",
    "«issue», $issues, «_this»",
  ],
  [
    ".claude/commands/prices.md",
    "It costs $1, or $2 per seat, $1.50, $5M, $100. $ARGUMENTS",
    "It costs $1, or $2 per seat, $1.50, $5M, $100. «input»",
  ],
  [
    ".claude/commands/shell.md",
    `$ARGUMENTS \`awk '{print $1}'\`\n${sample}`,
    `«input» \`awk '{print $1}'\`\n${sample}`,
  ],
  [".claude/commands/unsure.md", `Run:\n${sample}`, `Run:\n${sample}`, /Line 3: \$1 may be an argument/],
  [".claude/commands/gap.md", "Tip $5 then.", "Tip $5 then.", /\$5 may be an argument/],
  [".claude/commands/runs.md", hinted("[pr]", "!`gh pr view $0`"), "!`gh pr view «pr»`", /host runs/],
  [".claude/commands/appends.md", hinted("[a] | [b]", "Tidy up."), "Tidy up.\n\nARGUMENTS: «input»"],
  [
    ".claude/commands/braces.md",
    "${{ secrets.TOKEN }} \\{{a}} {$ARGUMENTS} {{{{raw}}}}",
    "${{ secrets.TOKEN }} \\{{a}} {«input»} {{{{raw}}}}",
  ],
  [
    ".claude/commands/windows.md",
    "\ufeff---\r\ndescription: a: b\r\n---\r\nOne\r\nTwo $ARGUMENTS\r\n",
    "One\nTwo «input»",
  ],
  [".claude/commands/rules.md", "# Title\n\n---\nname: x\n---\nText", "# Title\n\n---\nname: x\n---\nText"],
  [
    "skills/pricing/SKILL.md",
    "From $1 to $0, or $9.99.",
    "From $1 to $0, or $9.99.",
    /\$1 may be/,
    /\$0 may be/,
  ],
  ["skills/migrate/SKILL.md", "Move $0 to $1.", "Move «arg1» to «arg2»."],
  [".opencode/command/first.md", "Create $1 in $2, not $0.", "Create «arg1» in «arg2», not $0."],
  [".github/prompts/long-name.prompt.md", "---\nname: short\n---\nText", "Text"],
  [".cursor/commands/cursor.md", "Keep $1.", "Keep $1."],
  [
    ".github/prompts/code.prompt.md",
    "${input:file:Which one} ${input:file} ${selection}",
    "«file» «file» ${selection}",
    /editor's/,
  ],
  [
    ".gemini/commands/git/gem.toml",
    'prompt = """\n{{args}} {{other}} $ARGUMENTS !{ls}"""',
    "«input» {{other}} $ARGUMENTS !{ls}",
    /host runs/,
  ],
];

test("placeholders become arguments, and all else stays text", async () => {
  const space = workspace(Object.fromEntries(cases));
  const { status, imported, skipped } = importing(space, ".");
  expect({ status, skipped }).toEqual({ status: 0, skipped: [] });
  expect((await space.generate()).diagnostics).toEqual([]);
  const { prompts } = await space.load();
  for (const [path, , expected, ...wanted] of cases) {
    const { name, notes } = imported.find(({ from }) => from === path);
    expect.soft(rendered(prompts[name]), path).toBe(expected);
    expect.soft(notes ?? [], path).toEqual(wanted.map((note) => expect.stringMatching(note)));
  }
  expect(prompts.appends.render({})[0].content).toBe("Tidy up.");
  expect(prompts.windows.description).toBe("a: b");
  expect(prompts.code.arguments).toEqual([{ name: "file", description: "Which one", required: true }]);
  expect(Object.keys(prompts)).toEqual(expect.arrayContaining(["git-gem", "short"]));
});

test("any mix of braces, backslashes and placeholders renders as written, and comes back as it was", async () => {
  const { pick, times } = chooser(seed);
  const bits = [
    "{",
    "}",
    "{{",
    "}}",
    "\\",
    "\\\\",
    " ",
    "\n",
    "~",
    "#if a",
    "!",
    "---",
    " $ARGUMENTS",
    "{$ARGUMENTS",
    "x\\\\$ARGUMENTS",
  ];
  const bodies = Array.from({ length: 300 }, () =>
    `${times(10, () => pick(bits)).join("")}.`.trim().replace(/^---/, "."),
  );
  const space = workspace(Object.fromEntries(bodies.map((body, id) => [`commands/c${id}.md`, body])));
  expect(importing(space, "commands").skipped).toEqual([]);
  const { prompts } = await space.load();
  await space.generate({ skills: ["claude"] });
  for (const [id, body] of bodies.entries()) {
    expect(rendered(prompts[`c${id}`])).toBe(body.replaceAll("$ARGUMENTS", "«input»"));
    expect(readSkill(space, "claude", `c${id}`).body).toBe(body);
  }
});

test("a Claude Code command and skill come back with the same instructions, keys and files", async () => {
  const command =
    "Status: !`git status`\n\nCommit $0 as $kind for \\$5: $ARGUMENTS\n\n```sh\nawk '{print $2}'\n```";
  const skill = "Run ${CLAUDE_SKILL_DIR}/scripts/fill.sh on {{form}}.";
  const binary = new Uint8Array([0, 255, 13, 10]);
  const space = workspace({
    "old/commands/commit.md": `---
description: Commit: with care
argument-hint: [file] | --amend
arguments: [file, kind]
allowed-tools: Bash(git add:*), Bash(git status:*)
model: haiku
version: 1.10
disable-model-invocation: true
hooks:
  Stop: [{ hooks: [{ type: command, command: ./done.sh }] }]
---
${command}
`,
    "old/skills/pdf/SKILL.md": `---\nname: pdf\ndescription: Fill forms\nlicense: MIT\nmetadata: { rank: 1 }\ncontext: fork\n---\n${skill}\n`,
    "old/skills/pdf/scripts/fill.sh": "#!/bin/sh\r\necho {{x}}",
    "old/skills/pdf/.gitattributes": "* -text",
    "old/skills/pdf/assets/blank.bin": binary,
  });
  chmodSync(space.path("old/skills/pdf/scripts/fill.sh"), 0o755);
  expect(importing(space, "old").status).toBe(0);
  space.remove("old");
  expect((await space.generate({ skills: ["agents", "claude"] })).diagnostics).toEqual([]);

  expect(readSkill(space, "claude", "commit")).toEqual({
    body: command,
    keys: {
      name: "commit",
      description: "Commit: with care",
      "argument-hint": "[file] | --amend",
      arguments: ["file", "kind"],
      "allowed-tools": "Bash(git add:*), Bash(git status:*)",
      model: "haiku",
      version: "1.10",
      "disable-model-invocation": true,
      hooks: { Stop: [{ hooks: [{ type: "command", command: "./done.sh" }] }] },
    },
  });
  expect(readSkill(space, "claude", "pdf")).toEqual({
    body: skill,
    keys: { name: "pdf", description: "Fill forms", license: "MIT", metadata: { rank: 1 }, context: "fork" },
  });
  for (const target of ["agents", "claude"]) {
    const folder = space.path(`.${target}/skills/pdf`);
    expect(readFolder(folder)).toMatchObject({
      "scripts/fill.sh": "#!/bin/sh\r\necho {{x}}",
      ".gitattributes": "* -text",
    });
    expect(new Uint8Array(readFileSync(`${folder}/assets/blank.bin`))).toEqual(binary);
    expect(statSync(`${folder}/scripts/fill.sh`).mode & 0o100).toBe(process.platform === "win32" ? 0 : 0o100);
  }
  for (const name of ["commit", "pdf"])
    expect(specFaults(name, space.read(`.agents/skills/${name}/SKILL.md`))).toEqual([]);
  expect(readSkill(space, "agents", "commit").keys.description).toContain("only when the user asks");
  expect(importing(space, ".claude").skipped[0].reason).toBe(
    "promptbars generated it, from templates/commit.prompt.hbs.",
  );
});

test("nothing is overwritten, and each file that is left says why", async () => {
  const space = workspace({
    "templates/mine.prompt.hbs": "Mine",
    "templates/other.prompt.hbs": "---\nname: taken\n---\nMine too",
    "secret.txt": "key",
    "lib/a/commands/review.md": "A",
    "lib/b/commands/review.md": "B",
    "lib/commands/mine.md": "Theirs",
    "lib/commands/taken.md": "Theirs",
    "lib/commands/번역.md": "Translate",
    "lib/commands/empty.md": "---\ndescription: x\n---\n",
    "lib/commands/wide.md": Buffer.from("\ufeffText", "utf16le"),
    "lib/commands/bad.toml": "prompt = ",
    "lib/s/SKILL.md": "Skill",
  });
  symlinkSync("../a/commands/review.md", space.path("lib/commands/alias.md"));
  symlinkSync("../../secret.txt", space.path("lib/commands/steal.md"));
  symlinkSync("../../secret.txt", space.path("lib/s/stolen.txt"));
  const { status, imported, skipped } = importing(space, "lib");
  expect(status).toBe(1);
  expect(imported.map(({ from, name }) => `${from} ${name}`).sort()).toEqual([
    "lib/a/commands/review.md review",
    "lib/b/commands/review.md b-review",
    "lib/commands/alias.md review",
    "lib/commands/번역.md 번역",
    "lib/s/SKILL.md s",
  ]);
  expect(
    Object.fromEntries(skipped.map(({ from, reason }) => [from.slice("lib/commands/".length), reason])),
  ).toEqual({
    "bad.toml": expect.stringContaining("TOML"),
    "empty.md": "It has no instructions.",
    "mine.md": 'The prompt "mine" exists already, in templates/mine.prompt.hbs.',
    "taken.md": 'The prompt "taken" exists already, in templates/other.prompt.hbs.',
    "steal.md": expect.stringContaining("another kind of file"),
    "wide.md": expect.stringContaining("UTF-8"),
  });
  expect(existsSync(space.path("templates/s/stolen.txt"))).toBe(false);
  expect((await space.generate({ skills: ["agents"] })).diagnostics).toEqual([]);

  const before = readFolder(space.path("templates"));
  expect(importing(space, "lib").imported).toEqual([]);
  expect(readFolder(space.path("templates"))).toEqual(before);
  expect(before["mine.prompt.hbs"]).toBe("Mine");
  expect(space.run(["import", "nowhere"])).toMatchObject({
    status: 2,
    stderr: "error: There is no file or folder nowhere.\n",
  });
});

test.each([
  ["logic", "Tidy up.", "{{#if input}}Tidy {{input}}.{{else}}Tidy all.{{/if}}"],
  ["words in the closing block", "ARGUMENTS: ", "Touch nothing but "],
  ["a default", 'default: ""', "default: src"],
  ["an argument", "skill:", "  - name: depth\nskill:"],
])("a command whose host appends the input keeps %s added later", async (_, written, edited) => {
  const space = workspace({ "commands/tidy.md": hinted("<path>", "Tidy up.") });
  await importPrompts(["commands"], { cwd: space.root });
  await space.generate({ skills: ["claude"] });
  expect(readSkill(space, "claude", "tidy").body).toBe("Tidy up.");
  const path = "templates/tidy.prompt.hbs";
  space.write({ [path]: space.read(path).replace(written, edited) });
  await space.generate({ skills: ["claude"] });
  expect(readSkill(space, "claude", "tidy").body).toMatch(/`input`[^]*render\.mjs/);
});

test("a name that starts with an underscore does not make a partial", async () => {
  const space = workspace({
    "commands/_base.md": "A",
    "commands/git/_log.md": "B",
    "skills/_draft/SKILL.md": "C",
    "skills/_draft/notes.md": "",
  });
  const { imported } = await importPrompts(["."], { cwd: space.root });
  expect(imported.map(({ name }) => name)).toEqual(["base", "git-log", "draft"]);
  expect(Object.keys((await space.load()).prompts)).toEqual(["base", "draft", "git-log"]);
});

test.each([
  ["some of its files", ".claude/skills/s/token.json\n*.pyc", ""],
  ["the whole skill", ".claude", "token.json\n*.pyc"],
])("a skill's private files are not imported where git ignores %s", async (_, outer, inner) => {
  const names = [".env", ".DS_Store", "token.json", "lib/a.pyc", "lib/a.py", ".env.example"];
  const space = workspace({
    ".git/HEAD": "",
    ".gitignore": outer,
    ".claude/skills/s/SKILL.md": "Text",
    ".claude/skills/s/.gitignore": inner,
    ...Object.fromEntries(names.map((name) => [`.claude/skills/s/${name}`, ""])),
  });
  symlinkSync(".env", space.path(".claude/skills/s/settings"));
  const { imported } = await importPrompts([".claude"], { cwd: space.root });
  expect(Object.keys(readFolder(space.path("templates/s")))).toEqual([
    ".env.example",
    ".gitignore",
    "lib/a.py",
    "s.prompt.hbs",
  ]);
  expect(imported[0].notes).toEqual([
    expect.stringContaining("left out: .env, lib/a.pyc, settings, token.json."),
  ]);
  expect((await space.generate({ skills: ["agents"] })).diagnostics).toEqual([]);
});

test("a second run does not import the files that the first one copied", async () => {
  const space = workspace({
    "skills/cli/SKILL.md": "Text",
    "skills/cli/inner/SKILL.md": "Inner",
    "skills/cli/docs/commands/deploy.md": "Deploy",
  });
  await importPrompts(["."], { cwd: space.root });
  expect((await importPrompts(["."], { cwd: space.root })).imported).toEqual([]);
});

test("a folder of another host's prompts points to import", () => {
  const space = workspace({ "templates/a.prompt.md": "Text" });
  expect(space.run(["list"]).stdout).toContain("promptbars import");
  expect(space.run(["generate"]).stdout).toContain("promptbars import");
  expect(space.run(["import", "templates"]).status).toBe(0);
  expect(space.run(["list"]).stdout).toBe("a()\n");
});
