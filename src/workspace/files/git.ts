/** What git prints, or nothing where it fails or is not installed. It never refreshes the user's index. */
export function git(folder: string, words: readonly string[], env?: object): string | undefined {
  // Most runs never call git, and need not load this.
  const { spawnSync } = process.getBuiltinModule("node:child_process");
  // A hook in a linked worktree gets GIT_DIR alone, with which git would take `folder` for the top of the repository.
  const inherited = process.env["GIT_WORK_TREE"] ? process.env : { ...process.env, GIT_DIR: undefined };
  const { status, stdout } = spawnSync("git", words, {
    cwd: folder,
    env: { ...inherited, GIT_OPTIONAL_LOCKS: "0", GIT_LFS_SKIP_SMUDGE: "1", ...env },
    encoding: "utf8",
    maxBuffer: Infinity,
  });
  return status === 0 ? stdout.replace(/\n$/, "") : undefined;
}
