// A prompt as the TypeScript that a person would write without promptbars.
import type { Files } from "../support/workspace.js";
import {
  type Argument,
  argumentsOf,
  CHOICES,
  DEFAULT_COUNT,
  FLAG_OFF,
  isRequired,
  type Kind,
  type Notation,
  type Spec,
  type Turn,
  writeTurn,
} from "./model.js";

const printed = ({ label, name }: Argument): string => `${label}: \${${name}}\n`;
const flag = (test: string, label: string): string => `\${${test} ? "${label}." : "${FLAG_OFF}"}\n`;
const loop = (label: string, items: string, item: string): string =>
  `${label}:\n\${${items}.map((item) => \`- ${item}\\n\`).join("")}`;
const RECORD = "${item.title} (${item.score})";

const typed: Notation = {
  text: printed,
  choice: printed,
  count: ({ label, name }) => `${label}: \${${name} ?? ${DEFAULT_COUNT}}\n`,
  note: (argument) => `\${${argument.name} ? \`${printed(argument)}\` : ""}`,
  flag: ({ label, name }) => flag(name, label),
  list: ({ label, name }) => loop(label, `(${name} ?? [])`, "${item}"),
  records: ({ label, name }) => loop(label, `(${name} ?? [])`, RECORD),
  partial: ({ text }) => `${text}\n`,
};

/** Over MCP every argument is a string. */
const wire: Notation = {
  ...typed,
  flag: ({ label, name }) => flag(`${name} === "true"`, label),
  list: ({ label, name }) => loop(label, `JSON.parse(${name} ?? "[]")`, "${item}"),
  records: ({ label, name }) => loop(label, `JSON.parse(${name} ?? "[]")`, RECORD),
};

export const wireText = (turn: Turn): string => `\`${writeTurn(turn, wire)}\``;

export const destructured = (spec: Spec): string =>
  `{ ${argumentsOf(spec)
    .map(({ name }) => name)
    .join(", ")} }`;

const types: Record<Kind, string> = {
  text: "string",
  choice: CHOICES.map((choice) => `"${choice}"`).join(" | "),
  note: "string",
  count: "number",
  flag: "boolean",
  list: "readonly string[]",
  records: "readonly { title: string; score: number }[]",
};

function functionModule(spec: Spec): string {
  const fields = argumentsOf(spec).map(
    (argument) =>
      `  /** ${argument.description} */\n  ${argument.name}${isRequired(argument) ? "" : "?"}: ${types[argument.kind]};\n`,
  );
  const messages = spec.turns.map(
    (turn) => `    { role: "${turn.role}", content: \`${writeTurn(turn, typed)}\` },\n`,
  );
  return `import type { Message } from "../message.js";

export interface Args {\n${fields.join("")}}

/** ${spec.description} */
export function ${spec.name}(${destructured(spec)}: Args): Message[] {
  return [\n${messages.join("")}  ];
}\n`;
}

/** A typed function in a module for each prompt, and an index, under `library/`. */
export function functionFiles(specs: readonly Spec[]): Files {
  return {
    ...Object.fromEntries(specs.map((spec) => [`library/prompts/${spec.name}.ts`, functionModule(spec)])),
    "library/message.ts":
      'export interface Message { role: "system" | "user" | "assistant"; content: string }\n',
    "library/index.ts": specs.map(({ name }) => `export { ${name} } from "./prompts/${name}.js";\n`).join(""),
  };
}
