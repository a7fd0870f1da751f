import { execFileSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { withGit } from "../support/git.js";
import { workspace } from "../support/workspace.js";

const gitIn =
  ({ root }) =>
  (...words) =>
    execFileSync("git", words, { cwd: root, stdio: "ignore" });

/** Why each path is refused, or "embedded", from one run in `folder`. */
function verdicts(space, paths, folder = ".") {
  space.write(
    Object.fromEntries(
      paths.map((path, id) => [`${folder}/templates/p${id}.prompt`, `{{file "../${path}"}}`]),
    ),
  );
  const { diagnostics } = JSON.parse(
    space.run(["check", "--format", "json"], { cwd: space.path(folder) }).stdout,
  );
  const verdict = (id) =>
    diagnostics.find(({ file }) => file === `templates/p${id}.prompt`)?.message.split(": ")[1];
  return Object.fromEntries(paths.map((path, id) => [path, verdict(id) ?? "embedded"]));
}

const withFiles = (paths, more) =>
  workspace({ ...Object.fromEntries(paths.map((path) => [path, "text"])), ...more });

const anywhere = {
  "guide.md": "embedded",
  ".github/style.md": "embedded",
  ".env": "it is a hidden file.",
  "docs/.npmrc": "it is a hidden file.",
  ".aws/credentials": "it is in the hidden folder .aws, and git does not track it.",
  "secrets/key.txt": "git ignores it.",
  "prod.pem": "git ignores it.",
  "docs/public.pem": "embedded",
  "docs/draft.md": "git ignores it.",
  ".env.example": "embedded",
  "secrets/sample.txt": "embedded",
};

const rules = {
  ".gitignore": "\ufeffsecrets/\r\n*.pem\r\nnode_modules\r\n",
  "docs/.gitignore": "!public.pem\n/draft.md",
  "promptbars.config.mjs": 'export default { allowFiles: [".env.example", "./secrets/sample.txt"] };',
};

test("with no repository, hidden and ignored files are refused unless the config names them", () => {
  const paths = Object.keys(anywhere);
  expect(verdicts(withFiles(paths, rules), paths)).toEqual(anywhere);
});

withGit("in a repository, all of git's ignore files count, and what git tracks is fine", () => {
  const expected = {
    ...anywhere,
    ".claude/notes.md": "embedded",
    "secrets/forced.txt": "embedded",
    ".tracked-env": "it is a hidden file.",
    "excluded.md": "git ignores it.",
    "personal.md": "git ignores it.",
  };
  const space = withFiles(Object.keys(expected), { ...rules, "my-ignores": "personal.md" });
  const git = gitIn(space);
  git("init");
  git("add", "--force", ".claude/notes.md", "secrets/forced.txt", ".tracked-env");
  git("config", "core.excludesFile", space.path("my-ignores"));
  space.write({ ".git/info/exclude": "excluded.md" });
  expect(verdicts(space, [...Object.keys(expected), ".git/config"])).toEqual({
    ...expected,
    ".git/config": "it is one of git's own files.",
  });
});

test("a link is judged by where it leads, too", () => {
  const space = withFiles([".env", "secrets/key.txt", "guide.md"], rules);
  symlinkSync(space.path(".env"), space.path("notes.md"));
  symlinkSync(space.path("secrets"), space.path("shared"), "junction");
  symlinkSync(space.path("guide.md"), space.path("readme.md"));
  expect(verdicts(space, ["notes.md", "shared/key.txt", "readme.md"])).toEqual({
    "notes.md": 'it leads to ".env", and it is a hidden file.',
    "shared/key.txt": 'it leads to "secrets/key.txt", and git ignores it.',
    "readme.md": "embedded",
  });
});

withGit("a repository's rules reach a package in it, unless they ignore the whole package", () => {
  const space = withFiles(["app/a.md", "app/a.key", "scratch/app/a.md"], {
    ".gitignore": "*.key\nscratch",
    "app/package.json": "{}",
    "scratch/app/package.json": "{}",
  });
  gitIn(space)("init");
  expect(verdicts(space, ["a.md", "a.key"], "app")).toEqual({
    "a.md": "embedded",
    "a.key": "git ignores it.",
  });
  expect(verdicts(space, ["a.md"], "scratch/app")).toEqual({ "a.md": "embedded" });
});

test("a file that is ignored later is refused, whatever the cache holds", async () => {
  const space = workspace({ "templates/p.prompt": '{{file "../local.md"}}', "local.md": "text" });
  expect((await space.generate()).diagnostics).toEqual([]);
  space.write({ ".gitignore": "local.md" });
  expect((await space.generate()).diagnostics).toMatchObject([
    { code: "private-file", hint: expect.stringContaining('add "local.md" to allowFiles') },
  ]);
});
