// The files that stand beside a SKILL.md.
import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import { SKILL_FILE } from "../../compiler/targets/skill/compiled-skill.js";
import { NEVER_COPIED } from "../../workspace/files/companion.js";
import { isInside } from "../../workspace/files/disk.js";
import type { PrivateFiles } from "../../workspace/files/private-files.js";
import type { Project } from "../../workspace/project/project.js";

export interface Companions {
  /** From the skill's folder, with forward slashes. */
  paths: string[];
  notes: string[];
}

const MOST_NAMED = 10;

/**
 * Links are followed only within `allowed`, so that a downloaded skill cannot have a private file copied.
 * The skill's own private files stay behind too, since what kept them out of git may not hold among the templates.
 */
export function findCompanions(
  folder: string,
  allowed: readonly string[],
  project: Project,
  privateFiles: PrivateFiles,
): Companions {
  const excluded = [project.templates, project.out];
  const notes: string[] = [];
  const roots = [folder, ...allowed].map((root) => realpathSync.native(root));
  const walk = (prefix: string, outer: readonly string[]): string[] => {
    const visited = [...outer, realpathSync.native(join(folder, prefix))];
    return readdirSync(join(folder, prefix), { withFileTypes: true }).flatMap((entry) => {
      const path = prefix + entry.name;
      const full = join(folder, path);
      if (path === SKILL_FILE || NEVER_COPIED.includes(entry.name) || excluded.includes(full)) return [];
      if (entry.isSymbolicLink()) {
        const target = existsSync(full) ? realpathSync.native(full) : undefined;
        if (target && visited.some((done) => isInside(target, done))) return [];
        if (!target || !roots.some((root) => isInside(root, target))) {
          notes.push(`${path} was left out: it links to nothing among the imported files.`);
          return [];
        }
      }
      const kind = entry.isSymbolicLink() ? statSync(full) : entry;
      return kind.isDirectory() ? walk(`${path}/`, visited) : kind.isFile() ? path : [];
    });
  };
  const all = walk("", []).sort();
  const withheld = new Set(
    all.filter((path) => privateFiles.refusal(path, { allowsHidden: true, from: folder })),
  );
  if (withheld.size > 0) {
    const more = withheld.size > MOST_NAMED ? ` and ${withheld.size - MOST_NAMED} more` : "";
    const named = [...withheld].slice(0, MOST_NAMED).join(", ");
    notes.push(`What git ignores or may hold secrets was left out: ${named}${more}.`);
  }
  return { paths: all.filter((path) => !withheld.has(path)), notes };
}
