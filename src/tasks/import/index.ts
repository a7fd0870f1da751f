// Turns other hosts' commands and skills into templates. It overwrites nothing and runs nothing.
import { constants, copyFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { EXTENSIONS, nameFromPath } from "../../compiler/names.js";
import { readFault } from "../../compiler/syntax/source.js";
import { limits } from "../../diagnostics/limits.js";
import { errorCode, readBytes } from "../../workspace/files/disk.js";
import { PrivateFiles } from "../../workspace/files/private-files.js";
import {
  openProject,
  type Project,
  type ProjectOptions,
  relativePath,
} from "../../workspace/project/project.js";
import { reasonOf, UsageError } from "../../workspace/usage-error.js";
import { findCompanions } from "./companions.js";
import { convert, templateText, Unimportable } from "./convert.js";
import { findSources, type Found, type Skipped } from "./find.js";
import { candidateNames, claimsOf, existingClaims, standInSkillName } from "./names.js";

export interface Imported {
  from: string;
  to: string;
  name: string;
  /** What the user should look at. */
  notes?: string[];
}

/** Paths are relative to the working directory. */
export interface ImportResult {
  imported: Imported[];
  skipped: Skipped[];
}

interface Run {
  privateFiles: PrivateFiles;
  project: Project;
  /** The paths that the user named. */
  given: string[];
  /** What the project's templates claim, and what this run's sources do. */
  existing: Map<string, string>;
  claimed: Set<string>;
}

function claimName(source: Found, { claimed }: Run): string[] {
  const candidates = candidateNames(source);
  for (;;) {
    const parts = candidates.next().value;
    const claims = claimsOf(parts.join("-"));
    if (claims.some((claim) => claimed.has(claim))) continue;
    for (const claim of claims) claimed.add(claim);
    return parts;
  }
}

/** Copies keep their bytes and their mode. An equal file that is there already will do. */
function copyCompanions(paths: readonly string[], from: string, to: string, { cwd }: Project): void {
  const template = paths.find((path) => EXTENSIONS.some((extension) => path.endsWith(extension)));
  if (template)
    throw new Unimportable(`Its file ${template} would be taken for a template. Rename that file.`);
  const present = new Set(existsSync(to) ? paths.filter((path) => existsSync(join(to, path))) : []);
  for (const path of present)
    if (!readFileSync(join(to, path)).equals(readFileSync(join(from, path))))
      throw new Unimportable(`${relativePath(cwd, join(to, path))} exists already, with other content.`);
  for (const folder of new Set(paths.map(dirname))) mkdirSync(join(to, folder), { recursive: true });
  for (const path of paths)
    if (!present.has(path)) copyFileSync(join(from, path), join(to, path), constants.COPYFILE_EXCL);
}

function importOne(found: Found, run: Run): Omit<Imported, "from"> {
  const { cwd, templates } = run.project;
  const bytes = readBytes(found.real);
  if ("failure" in bytes) throw new Unimportable(readFault(relativePath(cwd, found.path), bytes).message);
  const conversion = convert(bytes, found);
  // VS Code calls a prompt by its `name`. The other hosts go by the file's.
  const { name: ownName } = conversion.keys;
  const source =
    found.host === "vscode" && typeof ownName === "string" && ownName
      ? { ...found, words: [ownName] }
      : found;
  const folder = dirname(source.real);
  const companions = source.isSkill
    ? findCompanions(folder, run.given, run.project, run.privateFiles)
    : { paths: [], notes: [] };

  const parts = claimName(source, run);
  const name = parts.join("-");
  const path = `${companions.paths.length > 0 ? `${name}/${name}` : parts.join("/")}.prompt.hbs`;
  const to = join(templates, path);
  const holder = existsSync(to)
    ? to
    : claimsOf(name)
        .map((claim) => run.existing.get(claim))
        .find(Boolean);
  if (holder) throw new Unimportable(`The prompt "${name}" exists already, in ${relativePath(cwd, holder)}.`);

  const skillName = standInSkillName(name);
  const text = templateText(source, conversion, {
    name: nameFromPath(path) === name ? undefined : name,
    skillName,
    files: [...new Set(companions.paths.map((file) => file.replace(/\/[^]*/, "/")))],
  });
  if (
    Buffer.byteLength(text) > limits.fileBytes ||
    text.length - conversion.body.length > limits.frontmatterCharacters
  )
    throw new Unimportable("Its template would be past the limit on size.");
  copyCompanions(companions.paths, folder, dirname(to), run.project);
  mkdirSync(dirname(to), { recursive: true });
  writeFileSync(to, text, { flag: "wx" });

  const notes = [
    ...(name === nameFromPath(source.words.join("-"))
      ? []
      : [`Its own name is taken or unfit, so it is "${name}".`]),
    ...(skillName ? [`A skill's name is in Latin letters. Change \`skill.name\` from "${skillName}".`] : []),
    ...conversion.notes,
    ...companions.notes,
  ];
  return { to: relativePath(cwd, to), name, ...(notes.length > 0 ? { notes } : {}) };
}

export async function importPrompts(
  paths: readonly string[],
  options: ProjectOptions,
): Promise<ImportResult> {
  const project = await openProject(options);
  const given = paths.map((path) => resolve(project.cwd, path));
  const missing = paths.find((path) => !existsSync(resolve(project.cwd, path)));
  if (missing !== undefined) throw new UsageError(`There is no file or folder ${missing}.`);
  const found = given.flatMap(findSources);
  if (found.length === 0)
    throw new UsageError(
      `There is nothing to import in ${paths.join(", ")}: no SKILL.md, *.prompt.md or folder of commands.`,
    );

  const existing = existsSync(project.templates)
    ? existingClaims(project.templates)
    : new Map<string, string>();
  // `allowFiles` names files of the project, and not those of a skill.
  const privateFiles = new PrivateFiles({ ...project, config: {} });
  const run: Run = { project, given, existing, claimed: new Set(), privateFiles };
  const result: ImportResult = { imported: [], skipped: [] };
  const skip = (from: string, reason: string): void =>
    void result.skipped.push({ from: relativePath(project.cwd, from), reason });
  const sources = new Map<string, Found>();
  for (const entry of found)
    if ("reason" in entry) skip(entry.from, entry.reason);
    else sources.set(entry.path, entry);

  // A link shares the template of the file that it leads to, so that file goes first.
  const isLink = ({ path, real }: Found): number => Number(path !== real);
  const outcomes = new Map<string, Omit<Imported, "from"> | string>();
  for (const source of [...sources.values()].sort((a, b) => isLink(a) - isLink(b))) {
    let outcome = outcomes.get(source.real);
    try {
      outcome ??= importOne(source, run);
    } catch (error) {
      if (!(error instanceof Unimportable) && errorCode(error) === undefined) throw error;
      outcome = reasonOf(error);
    }
    outcomes.set(source.real, typeof outcome === "string" ? outcome : { to: outcome.to, name: outcome.name });
    if (typeof outcome === "string") skip(source.path, outcome);
    else result.imported.push({ from: relativePath(project.cwd, source.path), ...outcome });
  }
  return result;
}
