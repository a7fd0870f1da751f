// One file or folder that `skill.files` names. Only its place is looked at here; the bytes are copied when skills are written.
import { readdirSync, realpathSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Companion, ReadFailure } from "../../compiler/host.js";
import type { Project } from "../project/project.js";
import { reasonOf } from "../usage-error.js";
import { isInside } from "./disk.js";
import type { PrivateFiles } from "./private-files.js";

/** Installed or version-control files, which no skill means to carry. */
export const NEVER_COPIED = [".git", "node_modules", ".DS_Store"];

export function findCompanion(
  { root, templates }: Project,
  path: string,
  privateFiles: PrivateFiles,
): Companion | ReadFailure {
  const full = join(root, path);
  if (!isInside(root, full)) return { failure: "outside" };
  try {
    const stats = statSync(full, { throwIfNoEntry: false });
    if (!stats) return { failure: "missing" };
    const real = realpathSync.native(full);
    if (!isInside(realpathSync.native(root), real)) return { failure: "outside" };
    if (stats.isDirectory()) {
      if (full === root || isInside(real, realpathSync.native(dirname(full))))
        return { failure: "unreadable", reason: "it would hold the skill itself" };
      return {
        names: readdirSync(full)
          .filter((name) => !NEVER_COPIED.includes(name))
          .sort(),
      };
    }
    if (!stats.isFile()) return { failure: "unreadable", reason: "it is not a file" };
    // Skills come with files such as `.gitignore`, and what stands among the templates is there to be shared.
    const allowsHidden = templates !== root && isInside(realpathSync.native(templates), real);
    const refusal = privateFiles.refusal(path, { allowsHidden });
    return refusal
      ? { failure: "private", ...refusal }
      : { version: `${stats.size} ${stats.mtimeMs} ${stats.mode}` };
  } catch (error) {
    return { failure: "unreadable", reason: reasonOf(error) };
  }
}
