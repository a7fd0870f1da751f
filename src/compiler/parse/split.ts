import { faults } from "../../diagnostics/catalogue.js";
import type { Report, Source, Span } from "../../diagnostics/diagnostic.js";

/** The frontmatter keys that promptbars reads. */
export const KNOWN_KEYS = [
  "name",
  "title",
  "description",
  "version",
  "icons",
  "scopes",
  "examples",
  "arguments",
  "input",
  "output",
] as const;

const KNOWN_KEY = new RegExp(
  `^(?:\\{\\s*)?["']?(?:${KNOWN_KEYS.join("|")}|model|config|tools)["']?[ \\t]*:`,
  "m",
);
const PREAMBLE_PART = /[^\S\n]*\n|[ \t]*(#).*\n|[ \t]*\{\{~?!--[^]*?--~?\}\}|[ \t]*\{\{~?![^]*?\}\}|\ufeff/y;
const OPENING = /[^\S\n]*---[^\S\n]*(?:\n|$)/y;
const CLOSING = /^---[^\S\n]*(?:\n|$)/gm;
const YAML_LINE = /^(?:$|\s|#|- |["']?[\w.$-]+["']?[ \t]*:(?:\s|$)|[\]}])/;
// What an editor or a slip makes of the opening line.
const BROKEN_OPENING = /^[^\S\n]*[-–—]+[ \t]*\w*\n?/;

export interface Sections {
  frontmatter: Span | undefined;
  bodyStart: number;
}

function matchAt(pattern: RegExp, text: string, offset: number): RegExpExecArray | null {
  pattern.lastIndex = offset;
  return pattern.exec(text);
}

function looksLikeFrontmatter(text: string): boolean {
  return KNOWN_KEY.test(text) && text.split("\n").every((line) => YAML_LINE.test(line));
}

/** Finds the frontmatter. Gives nothing where it is broken, since the body cannot then be told from it. */
export function splitSource(source: Source, report: Report): Sections | undefined {
  const { text } = source;
  const bodyOnly = { frontmatter: undefined, bodyStart: 0 };
  let start = 0;
  let afterHeading = false;
  for (let part; (part = matchAt(PREAMBLE_PART, text, start)); start += part[0].length)
    afterHeading ||= part[1] !== undefined;

  const opening = matchAt(OPENING, text, start);
  const yamlStart = start + (opening?.[0].length ?? 0);
  const closing = matchAt(CLOSING, text, yamlStart);
  const yaml = text.slice(yamlStart, closing?.index);
  const firstLine = { source, start, end: start + 3 };

  if (!opening) {
    const candidates = [yaml, yaml.replace(/^[-–—]+[ \t]*/, ""), yaml.replace(BROKEN_OPENING, "")];
    if (!closing || !candidates.some(looksLikeFrontmatter)) return bodyOnly;
    report(firstLine, faults.unopenedFrontmatter());
    return undefined;
  }
  // After a Markdown heading, `---` is more likely a rule.
  if (afterHeading && !KNOWN_KEY.test(closing ? yaml : (yaml.trimStart().split("\n", 1)[0] ?? "")))
    return bodyOnly;
  if (closing)
    return {
      frontmatter: { source, start: yamlStart, end: closing.index },
      bodyStart: closing.index + closing[0].length,
    };
  report(firstLine, faults.unclosedFrontmatter());
  return undefined;
}
