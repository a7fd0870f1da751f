// Gives each imported prompt a name that can stand in one library with the others, as a module and as a skill.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { isPartialPath, moduleNames, nameFromPath } from "../../compiler/names.js";
import { fitName, LONGEST_NAME } from "../../compiler/targets/skill/hosts.js";
import { scanTemplates } from "../../workspace/files/disk.js";
import type { Found } from "./find.js";
import { splitFrontmatter } from "./frontmatter.js";

/** Folders that say what a file is, and not whose. */
const GENERIC_FOLDER = /^(?:commands?|skills|prompts|plugins|templates)$/;

/** Two names that share one of these cannot stand together. */
export function claimsOf(name: string): string[] {
  return [`export ${moduleNames(name).exportName.toLowerCase()}`, `skill ${fitName(name) ?? name}`];
}

/** The templates that the project has already, by what their names claim. */
export function existingClaims(templates: string): Map<string, string> {
  return new Map(
    scanTemplates(templates, ".")
      .filter((path) => !isPartialPath(path))
      .flatMap((path) => {
        const text = readFileSync(join(templates, path), "utf8").replaceAll("\r\n", "\n");
        const { name } = splitFrontmatter(text).keys;
        const claims = claimsOf(typeof name === "string" ? name : nameFromPath(path));
        return claims.map((claim): [string, string] => [claim, join(templates, path)]);
      }),
  );
}

/** A file that starts with an underscore would be a partial. */
const namePart = (word: string): string => nameFromPath(word).replace(/^[_-]+/, "");

/** The names to try, in parts: its own, then with the plugin or folder that it came from, then with a number. */
export function* candidateNames({ path, words }: Found): Generator<string[], never> {
  const cleaned = words.map(namePart).filter(Boolean);
  const whole = cleaned.length > 0 ? cleaned : ["prompt"];
  const fits = (parts: string[]): boolean => parts.join("-").length <= LONGEST_NAME;
  const shortened = (room: number): string[] => [nameFromPath(whole.join("-").slice(0, room))];
  yield fits(whole) ? whole : shortened(LONGEST_NAME);
  const owner = dirname(path)
    .split(sep)
    .findLast((folder) => !GENERIC_FOLDER.test(folder) && !words.includes(folder));
  const owned = [namePart(owner ?? ""), ...whole].filter(Boolean);
  if (fits(owned)) yield owned;
  for (let count = 2; ; count++) yield [`${shortened(LONGEST_NAME - 6).join("")}-${count}`];
}

/** A skill's name is in Latin letters, so a name in another script needs a stand-in. */
export function standInSkillName(name: string): string | undefined {
  return fitName(name) ? undefined : `prompt-${createHash("sha256").update(name).digest("hex").slice(0, 6)}`;
}
