// Finds the commands and skills under a path, and tells from each one's place which host it was written for.
import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, extname, join, relative, sep } from "node:path";
import { SKILL_FILE } from "../../compiler/targets/skill/compiled-skill.js";
import type { SkillOrigin } from "../../compiler/targets/skill/hosts.js";
import { NEVER_COPIED } from "../../workspace/files/companion.js";
import { isInside } from "../../workspace/files/disk.js";
import { reasonOf } from "../../workspace/usage-error.js";

export interface Found {
  path: string;
  /** Where the links on `path` lead. */
  real: string;
  host: SkillOrigin;
  isSkill: boolean;
  /** The command's name in parts: `git/commit.md` under `commands` gives `git` and `commit`. */
  words: string[];
}

export interface Skipped {
  from: string;
  reason: string;
}

const EXTENSION = /(?:\.prompt)?\.md$|\.toml$/i;
const OTHER_HOSTS_SKILLS = /[\\/]\.(?:agents|codex|cursor|gemini|github|copilot|opencode)[\\/]skills[\\/]/;

/** What has no host's folder above it is read as Claude Code's, since plugins and shared libraries mostly are. */
function hostOf(path: string, isSkill: boolean): SkillOrigin {
  if (isSkill) return OTHER_HOSTS_SKILLS.test(path) ? "agents" : "claude";
  if (/\.toml$/i.test(path)) return "gemini";
  if (/\.prompt\.md$/i.test(path)) return "vscode";
  if (/[\\/]\.cursor[\\/]commands[\\/]/.test(path)) return "cursor";
  return /[\\/]\.?opencode[\\/]commands?[\\/]/.test(path) ? "opencode" : "claude";
}

/** The path below the commands folder. Above `root`, only a host's own folder counts, as in `.claude/commands`. */
function commandPath(root: string, path: string): string[] | undefined {
  const parts = path.split(sep);
  const firstOwn = root.split(sep).length - 1;
  const index = parts.findLastIndex((part, at) => {
    const parent = parts[at - 1] ?? "";
    if (part === "command") return /^\.?opencode$/.test(parent);
    return part === "commands" && (at >= firstOwn || /^\.(?:claude|cursor|gemini|opencode)$/.test(parent));
  });
  return index < 0 ? undefined : parts.slice(index + 1);
}

function filesUnder(folder: string, skipped: Skipped[], outer: readonly string[] = []): string[] {
  try {
    const real = realpathSync.native(folder);
    // A link back up the tree.
    if (outer.some((visited) => isInside(real, visited))) return [];
    // A skill that has been imported, whose other files are copies.
    if (outer.length > 0 && existsSync(join(folder, `${basename(folder)}.prompt.hbs`))) return [];
    return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
      const path = join(folder, entry.name);
      if (NEVER_COPIED.includes(entry.name)) return [];
      const isFolder = entry.isSymbolicLink()
        ? existsSync(path) && statSync(path).isDirectory()
        : entry.isDirectory();
      if (isFolder) return filesUnder(path, skipped, [...outer, real]);
      return EXTENSION.test(entry.name) && !/^(?:README\.md$|\._)/i.test(entry.name) ? path : [];
    });
  } catch (error) {
    skipped.push({ from: folder, reason: `It cannot be read: ${reasonOf(error)}` });
    return [];
  }
}

function describe(root: string, path: string): Found | Skipped {
  if (!existsSync(path)) return { from: path, reason: "It is a link that leads nowhere." };
  const real = realpathSync.native(path);
  // A downloaded library could otherwise have any file of the user's copied into the project.
  if (extname(real) !== extname(path))
    return { from: path, reason: `It is a link to ${real}, which is another kind of file.` };
  const isSkill = basename(path) === SKILL_FILE;
  const linked = hostOf(real, isSkill);
  const host = linked === "vscode" ? linked : hostOf(path, isSkill);
  const parts = isSkill
    ? [basename(dirname(path))]
    : host === "vscode"
      ? [basename(path)]
      : (commandPath(root, path) ?? relative(root, path).split(sep));
  return { path, real, host, isSkill, words: parts.map((part) => part.replace(EXTENSION, "")) };
}

/** `given` is absolute, and exists. */
export function findSources(given: string): (Found | Skipped)[] {
  if (!statSync(given).isDirectory()) {
    const reason = "It is not a Markdown or TOML file.";
    return [EXTENSION.test(given) ? describe(dirname(given), given) : { from: given, reason }];
  }
  const skipped: Skipped[] = [];
  const files = filesUnder(given, skipped).sort();
  const recognised = files.filter(
    (path) => basename(path) === SKILL_FILE || /\.prompt\.md$/i.test(path) || commandPath(given, path),
  );
  // A folder of any other name holds commands, unless it is a whole repository.
  const isRepository = [".git", "package.json"].some((name) => existsSync(join(given, name)));
  const chosen = recognised.length > 0 || isRepository ? recognised : files;
  return [...skipped, ...chosen.map((path) => describe(given, path))];
}
