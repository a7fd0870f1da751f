// What is known of the skill specification and of each host's own syntax. `import` reads by it, and skills are written by it.

/** The folders that skills are written for: `.agents/skills` and `.claude/skills`. */
export const SKILL_TARGETS = ["agents", "claude"] as const;
export type SkillTarget = (typeof SKILL_TARGETS)[number];

/** The hosts that a template can have been imported from. */
export const SKILL_ORIGINS = [...SKILL_TARGETS, "cursor", "gemini", "opencode", "vscode"] as const;
export type SkillOrigin = (typeof SKILL_ORIGINS)[number];

/** The specification's keys beside `name` and `description`. */
export const SPEC_KEYS = ["license", "compatibility", "metadata", "allowed-tools"];

export const LONGEST_NAME = 64;

/** In `skill.placeholders`: the text has none, and the host adds the input at its end. */
export const APPENDED = "appended";
/** What the host puts before that input. */
export const APPENDED_LABEL = "ARGUMENTS:";

/** `Code_Review` is `code-review`. Gives nothing where letters would be lost or the name is too long. */
export function fitName(name: string): string | undefined {
  const fitted = name
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, "-")
    .replace(/^-|-$/g, "");
  return /^[a-z\d-]+$/.test(fitted) && fitted.length <= LONGEST_NAME ? fitted : undefined;
}

/** Text that a host runs or reads before the model sees it, and what another host's agent is told to do about it. */
export const hostActions: Partial<Record<SkillOrigin, { pattern: RegExp; advice: string }>> = {
  claude: {
    pattern: /(?<!\S)!`[^`]+`|```!/,
    advice:
      "Where an exclamation mark comes right before a command in backticks, or opens a code block, run the command and read its output in that place.",
  },
  opencode: {
    pattern: /!`[^`]+`/,
    advice:
      "Where an exclamation mark comes right before a command in backticks, run the command and read its output in that place.",
  },
  gemini: {
    pattern: /[!@]\{/,
    advice:
      "Where the text has !{command}, run the command and read its output in that place. Where it has @{path}, read that file.",
  },
};
