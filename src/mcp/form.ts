import { type Argument, argumentSchema, isRequired } from "../runtime/argument.js";
import type { AnyPrompt } from "../runtime/prompt.js";
import { isRecord } from "../runtime/schema.js";
import { fromJsonFields, parseArguments, problemsWith, type WireArguments } from "./arguments.js";
import { describeArgument } from "./listing.js";
import { isAbsent, wireType } from "./wire-value.js";

type Field = { title: string; description?: string } & (
  | { type: "string"; enum: string[] }
  | { type: "string"; minLength?: number; maxLength?: number }
  | { type: "number" | "integer"; minimum?: number; maximum?: number }
  | { type: "boolean" }
);

export type Form = {
  mode: "form";
  message: string;
  requestedSchema: { type: "object"; properties: Record<string, Field>; required: string[] };
};

/** The form that asks for the missing required arguments, if there are any and the client can show it. */
export function formFor(prompt: AnyPrompt, wire: WireArguments, capabilities: unknown): Form | undefined {
  if (!showsForms(capabilities)) return undefined;
  const given = new Map(Object.entries(wire));
  const missing = prompt.arguments.filter(
    (argument) => isRequired(argument) && isAbsent(given.get(argument.name) ?? "", wireType(argument)),
  );
  // MCP forbids asking for secrets in a form, and without them the call would fail anyway.
  if (missing.length === 0 || missing.some(({ sensitive }) => sensitive)) return undefined;
  // Nobody should fill in a form only to learn that another argument is wrong.
  if (!isSound(prompt, wire, missing)) return undefined;
  return {
    mode: "form",
    message: `"${prompt.title ?? prompt.name}" needs more to go on.`,
    requestedSchema: {
      type: "object",
      properties: Object.fromEntries(missing.map((argument) => [argument.name, fieldFor(argument)])),
      required: missing.map(({ name }) => name),
    },
  };
}

/** Adds a form's answers. After a declined form the arguments are still missing, which gives the plain error. */
export function withAnswers(prompt: AnyPrompt, wire: WireArguments, reply: unknown): WireArguments {
  return isRecord(reply) && reply["action"] === "accept" && isRecord(reply["content"])
    ? { ...wire, ...fromJsonFields(prompt, reply["content"]) }
    : wire;
}

function isSound(prompt: AnyPrompt, wire: WireArguments, missing: readonly Argument[]): boolean {
  const others = prompt.arguments.filter((argument) => !missing.includes(argument));
  try {
    return problemsWith(prompt.name, others, parseArguments(prompt, wire)).length === 0;
  } catch {
    return false;
  }
}

/** An `elicitation` capability that names no mode means forms. */
function showsForms(capabilities: unknown): boolean {
  const modes = isRecord(capabilities) && capabilities["elicitation"];
  return isRecord(modes) && ("form" in modes || !("url" in modes));
}

function fieldFor(argument: Argument): Field {
  const { types, choices } = wireType(argument);
  const { minimum, maximum, minLength, maxLength } = argumentSchema(argument);
  const labelled = (description: string | undefined): { title: string; description?: string } => ({
    title: argument.title ?? argument.name,
    ...(description && { description }),
  });
  const labels = labelled(argument.description);
  if (types.length === 0 && choices.length > 0)
    return { ...labels, type: "string", enum: choices.map(String) };
  const type = types.length === 1 && choices.length === 0 ? types[0] : undefined;
  switch (type) {
    case "boolean":
      return { ...labels, type };
    case "number":
    case "integer":
      return {
        ...labels,
        type,
        ...(minimum !== undefined && { minimum }),
        ...(maximum !== undefined && { maximum }),
      };
    case "string":
      return { ...labels, type, ...(minLength && { minLength }), ...(maxLength && { maxLength }) };
    default:
      // Forms have no nested fields, so anything else is typed as its wire string.
      return { ...labelled(describeArgument(argument)), type: "string" };
  }
}
