// Compares a library's skills with the hosts' folders. Only what a SKILL.md's mark names is ever replaced or removed.
import { existsSync, readdirSync, readFileSync, realpathSync, rmdirSync, statSync } from "node:fs";
import { dirname, join, posix } from "node:path";
import { SKILL_FILE } from "../compiler/targets/skill/compiled-skill.js";
import type { SkillTarget } from "../compiler/targets/skill/hosts.js";
import { readSkillMark, skillId } from "../compiler/targets/skill/mark.js";
import { faults } from "../diagnostics/catalogue.js";
import type { Fault } from "../diagnostics/diagnostic.js";
import { errorCode, isInside } from "../workspace/files/disk.js";
import type { Library } from "../workspace/library/library.js";
import { outputDiagnostics, type OutputPlan } from "../workspace/output/write.js";
import { type Project, relativePath } from "../workspace/project/project.js";
import { type FileContent, type SkillFolder, skillFolders } from "./folders.js";

/** Paths start at the output folder, as those of the generated code do. */
interface Changes extends Pick<OutputPlan, "write" | "remove"> {
  refused: [path: string, fault: Fault][];
}

const FOREIGN_HINT =
  "If it has been imported, or is from before the package was renamed, remove it. Otherwise rename it, or give the template a `skill.name`.";

const homeOf = ({ root }: Project, target: SkillTarget): string => join(root, `.${target}`, "skills");

/** A folder or an unreadable file gives bytes that match nothing. */
function currentBytes(path: string): Buffer | undefined {
  try {
    return existsSync(path) ? readFileSync(path) : undefined;
  } catch {
    return Buffer.from("\0unreadable");
  }
}

/** As git or an editor on Windows may have resaved it. */
const asText = (bytes: Buffer): string =>
  bytes
    .toString()
    .replace(/^\ufeff/, "")
    .replaceAll("\r\n", "\n");

const isSame = (current: Buffer, { content }: FileContent): boolean =>
  typeof content === "string"
    ? asText(current) === content.replaceAll("\r\n", "\n")
    : current.equals(content);

/** The files that this project's templates wrote into a folder. SKILL.md is the last, since it is the record of the others. */
function ownFiles({ name: project, root, layout }: Project, folder: string, name: string): string[] {
  const mark = readSkillMark(asText(currentBytes(join(folder, SKILL_FILE)) ?? Buffer.alloc(0)));
  if (mark?.id !== skillId(project, name)) return [];
  const template = join(root, mark.template);
  // Another templates folder of the project may write skills too.
  if (!isInside(join(root, layout.templates), template) && existsSync(template)) return [];
  const isHere = (path: string): boolean =>
    statSync(path, { throwIfNoEntry: false })?.isFile() === true &&
    isInside(realpathSync.native(folder), realpathSync.native(dirname(path)));
  return [...mark.files.filter((file) => isHere(join(folder, file))), SKILL_FILE];
}

function planTarget(
  project: Project,
  target: SkillTarget,
  skills: readonly SkillFolder[],
  changes: Changes,
): void {
  const home = homeOf(project, target);
  const prefix = relativePath(project.out, home);
  const isFolder = statSync(home, { throwIfNoEntry: false })?.isDirectory();
  const entries = isFolder ? readdirSync(home, { withFileTypes: true }) : [];
  const present = new Map(entries.map((entry) => [entry.name.toLowerCase(), entry]));
  const wanted = new Set(skills.map(({ name }) => name));
  for (const entry of entries) {
    if (wanted.has(entry.name) || !entry.isDirectory()) continue;
    for (const file of ownFiles(project, join(home, entry.name), entry.name))
      changes.remove.push(posix.join(prefix, entry.name, file));
  }

  for (const { name, files } of skills) {
    const [folder, at] = [join(home, name), (file: string): string => `${prefix}/${name}/${file}`];
    const entry = present.get(name);
    const own = new Set(entry?.isDirectory() ? ownFiles(project, folder, name) : []);
    if (entry && own.size === 0 && (!entry.isDirectory() || existsSync(join(folder, SKILL_FILE)))) {
      changes.refused.push([at(SKILL_FILE), faults.foreignFile(FOREIGN_HINT)]);
      continue;
    }
    for (const [file, wantedFile] of files) {
      const { content, isExecutable } = wantedFile;
      const current = entry && currentBytes(join(folder, file));
      if (current && !isSame(current, wantedFile) && !own.has(file))
        changes.refused.push([at(file), faults.foreignFile(FOREIGN_HINT)]);
      else if (
        !current ||
        !isSame(current, wantedFile) ||
        (isExecutable && !(statSync(join(folder, file)).mode & 0o100))
      )
        changes.write.push({
          path: at(file),
          text: content,
          mode: isExecutable ? 0o777 : undefined,
          isNew: !current,
        });
    }
    for (const file of own) if (!files.has(file)) changes.remove.push(at(file));
  }
}

/** Many projects link `.claude/skills` to `.agents/skills`, or the other way. */
function sharesOneFolder(project: Project, targets: readonly SkillTarget[]): boolean {
  const real = (path: string): string =>
    existsSync(path)
      ? realpathSync.native(path)
      : join(real(dirname(path)), path.slice(dirname(path).length));
  return new Set(targets.map((target) => real(homeOf(project, target)))).size < targets.length;
}

export async function planSkills(library: Library, targets: readonly SkillTarget[]): Promise<OutputPlan> {
  const { project, prompts } = library;
  const { folders, diagnostics } = await skillFolders(
    library,
    prompts.filter(({ skill }) => !skill?.isScoped),
  );
  const changes: Changes = { write: [], remove: [], refused: [] };
  if (sharesOneFolder(project, targets))
    changes.refused.push([
      relativePath(project.out, homeOf(project, "claude")),
      faults.invalidSkill(
        ".claude/skills and .agents/skills are one folder, through a link.",
        'Remove the link, or ask for "agents" alone, which Claude Code reads too.',
      ),
    ]);
  else if (diagnostics.length === 0)
    for (const target of targets)
      planTarget(
        project,
        target,
        folders.filter((folder) => folder.target === target),
        changes,
      );
  const { write, remove, refused } = changes;
  return { write, remove, diagnostics: [...diagnostics, ...outputDiagnostics(library, refused)] };
}

/** Removes the folders that `removed` has left empty. */
export function pruneFolders(
  project: Project,
  targets: readonly SkillTarget[],
  removed: readonly string[],
): void {
  const homes = targets.map((target) => homeOf(project, target));
  const isSkillFolder = (folder: string): boolean =>
    homes.some((home) => folder !== home && isInside(home, folder));
  for (const path of removed) {
    try {
      for (let folder = dirname(join(project.out, path)); isSkillFolder(folder); folder = dirname(folder))
        rmdirSync(folder);
    } catch (error) {
      // It holds other files, or has gone already.
      if (errorCode(error) === undefined) throw error;
    }
  }
}
