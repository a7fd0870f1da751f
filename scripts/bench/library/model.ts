// A prompt in no notation, so that each contestant is given the same one in its own.

export type Role = "system" | "user" | "assistant";

/**
 * `text` and `choice` are required and printed. `note` is optional text under a condition, `count` an integer with a
 * default, and `flag` picks one of two lines. `list` (of strings) and `records` (of objects) are looped over.
 */
export type Kind = "text" | "choice" | "note" | "count" | "flag" | "list" | "records";

export interface Argument {
  kind: Kind;
  name: string;
  description: string;
  /** The words that lead up to its value. */
  label: string;
}

export interface Snippet {
  partial: string;
  text: string;
}

export type Line = string | Argument | Snippet;

export interface Turn {
  role: Role;
  lines: Line[];
  /** Plain text, so that contestants' rules for white space at the end of a message do not matter. */
  closing: string;
}

export interface Spec {
  /** One lower-case word, which every contestant accepts as a name, a file and an identifier. */
  name: string;
  description: string;
  turns: Turn[];
}

export type Values = Record<string, unknown>;

export interface TextMessage {
  role: string;
  content: string;
}

export const CHOICES = ["brief", "detailed", "formal", "friendly"];
export const DEFAULT_COUNT = 3;
export const FLAG_OFF = "Leave that out.";

export function argumentsOf({ turns }: Spec): Argument[] {
  return turns.flatMap(({ lines }) => lines.filter((line) => typeof line !== "string" && "kind" in line));
}

export function partialsOf(specs: readonly Spec[]): Snippet[] {
  const lines = specs.flatMap(({ turns }) => turns.flatMap((turn) => turn.lines));
  return [...new Set(lines.filter((line) => typeof line !== "string" && "partial" in line))];
}

export const isRequired = ({ kind }: Argument): boolean => kind === "text" || kind === "choice";

/** How one template language writes each kind of line. */
export type Notation = Record<Kind, (argument: Argument) => string> & { partial(snippet: Snippet): string };

export function writeTurn({ lines, closing }: Turn, notation: Notation): string {
  const write = (line: Line): string => {
    if (typeof line === "string") return `${line}\n`;
    return "kind" in line ? notation[line.kind](line) : notation.partial(line);
  };
  return lines.map(write).join("") + closing;
}

/** A value for every argument, with `items` entries in each list. */
export function valuesFor(spec: Spec, items = 3): Values {
  const titles = Array.from({ length: items }, (_, index) => `Finding number ${index} in the <report>`);
  const values: Record<Kind, unknown> = {
    text: 'The cache returns "stale" rows after a restart & nobody knows why',
    choice: CHOICES[1],
    note: "It began with the last release",
    count: 7,
    flag: true,
    list: titles,
    records: titles.map((title, score) => ({ title, score })),
  };
  return Object.fromEntries(argumentsOf(spec).map(({ name, kind }) => [name, values[kind]]));
}

/** A `prompts/get` request's parameters. */
export function wireCall(spec: Spec): { name: string; arguments: Record<string, string> } {
  const texts = Object.entries(valuesFor(spec)).map(([name, value]): [string, string] => [
    name,
    typeof value === "string" ? value : JSON.stringify(value),
  ]);
  return { name: spec.name, arguments: Object.fromEntries(texts) };
}
