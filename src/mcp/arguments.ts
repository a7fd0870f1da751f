import { type ArgumentProblem, PromptArgumentError } from "../runtime/errors.js";
import type { AnyPrompt } from "../runtime/prompt.js";
import { argumentReader } from "../runtime/read-arguments.js";
import { CallFailure, nameHint, quote } from "./failure.js";
import { describeFormat } from "./listing.js";
import { decodeValue, encodeValue, findArgument, isAbsent, losesDigits, wireType } from "./wire-value.js";

export type WireArguments = Readonly<Record<string, string>>;

const MAX_PROBLEMS = 20;

/**
 * Turns wire strings into the values that `prompt.render` takes, laid over those of `base`.
 *
 * @throws PromptArgumentError for an unknown argument, or a string that is not of its argument's type.
 */
export function parseArguments(
  prompt: AnyPrompt,
  wire: WireArguments,
  base: object = {},
): Record<string, unknown> {
  const values: [string, unknown][] = Object.entries(base).filter(([name]) => !Object.hasOwn(wire, name));
  const problems: ArgumentProblem[] = [];
  for (const [name, text] of Object.entries(wire)) {
    const argument = findArgument(prompt, name);
    const type = wireType(argument);
    if (isAbsent(text, type)) continue;
    if (argument || prompt.inputSchema.additionalProperties) {
      const value = decodeValue(text, type);
      if (value !== undefined) values.push([name, value]);
      else if (losesDigits(text))
        problems.push({ path: name, message: "has more digits than a number holds exactly" });
      else problems.push({ path: name, message: `must be ${describeFormat(type, argument)}` });
    } else {
      const names = prompt.arguments.map((known) => known.name);
      problems.push({ path: "", message: `${quote(name)} is not an argument (${nameHint(name, names)})` });
    }
    if (problems.length >= MAX_PROBLEMS) throw new PromptArgumentError(prompt.name, problems);
  }
  const args = Object.fromEntries(values);
  if (problems.length === 0) return args;
  // `render` will not be reached, and one error should name every bad argument.
  const others = prompt.arguments.filter(({ name }) => !problems.some(({ path }) => path === name));
  throw new PromptArgumentError(prompt.name, [...problems, ...problemsWith(prompt.name, others, args)]);
}

/** What `render` would say about these arguments, without running the handler. */
export function problemsWith(
  prompt: string,
  list: AnyPrompt["arguments"],
  args: unknown,
): readonly ArgumentProblem[] {
  try {
    argumentReader(prompt, list, false)(args);
    return [];
  } catch (error) {
    if (error instanceof PromptArgumentError) return error.problems;
    throw error;
  }
}

/**
 * Wire strings from JSON that a form or a model filled in, where a string is already a wire string.
 *
 * @throws CallFailure for a number so large that parsing the request may have rounded it, as it does a long id.
 */
export function fromJsonFields(prompt: AnyPrompt, fields: object): WireArguments {
  return Object.fromEntries(
    Object.entries(fields).map(([name, value]: [string, unknown]) => {
      if (typeof value === "string") return [name, value];
      if (
        scalarsOf(value).some((leaf) => typeof leaf === "number" && Math.abs(leaf) > Number.MAX_SAFE_INTEGER)
      )
        throw new CallFailure(
          "invalid",
          `${quote(name)} holds a number that is too large to arrive exactly. Send the argument as a string.`,
        );
      return [name, encodeValue(value, wireType(findArgument(prompt, name)))];
    }),
  );
}

/** Each string and number within a value, as text. */
export function leavesOf(root: unknown): string[] {
  return scalarsOf(root).map(String);
}

/** A loop, because a caller's JSON may be nested deeper than the stack. */
function scalarsOf(root: unknown): (string | number)[] {
  const leaves: (string | number)[] = [];
  const pending = [root];
  for (const value of pending) {
    if (typeof value === "string" || typeof value === "number") leaves.push(value);
    else if (typeof value === "object" && value !== null)
      for (const item of Object.values(value)) pending.push(item);
  }
  return leaves;
}
