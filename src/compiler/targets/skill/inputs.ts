// A skill's arguments in words, for the agent that has to find their values.
import type { Argument } from "../../../runtime/argument.js";
import type { Signature } from "../../model/prompt.js";
import { runtimeArguments } from "../typescript/arguments.js";

const NOT_RULES = [
  "name",
  "title",
  "description",
  "required",
  "type",
  "enum",
  "default",
  "schema",
  "suggestions",
  "sensitive",
];

/** Anyone can read a skill, so it has no suggestions for a sensitive argument. */
export const skillArguments = (signature: Signature): Argument[] =>
  runtimeArguments({
    ...signature,
    arguments: signature.arguments.map((argument) =>
      argument.sensitive ? { ...argument, suggestions: undefined } : argument,
    ),
  });

/** `(integer; minimum 5; default 50): How long it may be` */
export function describeInput(argument: Argument): string {
  const { type, schema, enum: choices, default: fallback, suggestions } = argument;
  const listed = (values: readonly unknown[]): string =>
    values.map((value) => JSON.stringify(value)).join(", ");
  const facts = [
    argument.required ? "required" : "optional",
    type === "scalar" ? undefined : type,
    choices && `${type?.endsWith("[]") ? "each " : ""}one of ${listed(choices)}`,
    schema && `JSON that fits ${JSON.stringify(schema)}`,
    ...Object.entries(argument).map(([key, value]) =>
      NOT_RULES.includes(key) ? undefined : `${key} ${listed([value])}`,
    ),
    Array.isArray(suggestions) ? `such as ${listed(suggestions)}` : undefined,
    fallback === undefined || fallback === "" ? undefined : `default ${listed([fallback])}`,
  ];
  const about = (argument.description ?? argument.title)?.replace(/\s+/g, " ");
  return `(${facts.filter(Boolean).join("; ")})${about ? `: ${about}` : ""}`;
}

/** How to mark an argument's place, with brackets that the text does not already have around such a name. */
export function markerFor(text: string, list: readonly Argument[]): (name: string) => string {
  for (let depth = 1; ; depth++) {
    for (const [open, close] of [
      ["<", ">"],
      ["[", "]"],
    ] as const) {
      const mark = (name: string): string => open.repeat(depth) + name + close.repeat(depth);
      if (!list.some(({ name }) => text.includes(mark(name)))) return mark;
    }
  }
}
