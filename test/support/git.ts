import { execFileSync, spawnSync } from "node:child_process";
import { test } from "vitest";
import { workspace } from "./workspace.js";

/** For a test in `npm test`, which must pass with only Node. */
export const withGit = test.skipIf(spawnSync("git", ["--version"]).status !== 0);

const settings = ["user.name=test", "user.email=test@example.com", "protocol.file.allow=always"];

export function repository(cwd) {
  const git = (...words) =>
    execFileSync("git", [...settings.flatMap((setting) => ["-c", setting]), ...words], {
      cwd,
      encoding: "utf8",
      stdio: "pipe",
    });
  const commit = () => (git("add", "."), git("commit", "--no-gpg-sign", "--message", "Change"));
  git("init");
  return { git, commit };
}

export function committed(files) {
  const space = workspace({ ".gitignore": "node_modules\ndist", ...files });
  const { git, commit } = repository(space.root);
  commit();
  return { space, git, commit };
}
