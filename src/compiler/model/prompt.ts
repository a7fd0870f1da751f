import type { Span } from "../../diagnostics/diagnostic.js";
import type { Argument } from "../../runtime/argument.js";
import type { PromptInfo } from "../../runtime/prompt.js";
import { type Bounds, type Json, type Schema, typesOf } from "../../runtime/schema.js";
import type { Step, Variable } from "./program.js";
import { toSchema } from "./to-schema.js";
import type { Type } from "./type.js";

export interface ArgumentModel {
  name: string;
  span: Span;
  /** Carries the title and the description. */
  type: Type;
  required: boolean;
  default?: Json | undefined;
  suggestions?: string[] | undefined;
  sensitive?: boolean | undefined;
}

export interface Signature {
  arguments: ArgumentModel[];
  /** Whether undeclared arguments reach the template. */
  open: boolean;
}

export interface Example {
  name: string;
  args: Record<string, Json>;
}

/** The handler: its steps, and the variables through which they see the arguments. */
export interface Body {
  steps: Step[];
  variables: Map<string, Variable>;
  allArguments: Variable;
}

export interface PromptModel {
  name: string;
  /** The template, from the project's root. */
  path: string;
  info: Omit<PromptInfo, "outputSchema">;
  signature: Signature;
  output: Type | undefined;
  metadata: Record<string, Json>;
  body: Body;
}

type Shorthand = Pick<Argument, "type" | "enum" | keyof Bounds>;

/** Says a schema with `type`, `enum` and bounds, as a person would, where that loses nothing. */
function shorthand(schema: Schema): Shorthand | undefined {
  const { type: _, items, ...listRules } = schema;
  const isList =
    schema.type === "array" &&
    items !== undefined &&
    Object.keys(listRules).every((key) => key.endsWith("Items") && key !== "prefixItems");
  const { type: __, enum: choices, ...rules } = isList ? items : schema;
  const types = typesOf(isList ? items : schema).join();
  const name = types === "string,number,boolean" ? "scalar" : types === "" && !choices ? "any" : types;
  if (
    name !== "string" &&
    name !== "number" &&
    name !== "integer" &&
    name !== "boolean" &&
    name !== "scalar" &&
    name !== "any"
  )
    return undefined;
  if (rules.anyOf || rules.$ref || rules.description || rules.title) return undefined;
  const { minItems, maxItems } = listRules;
  return {
    ...(isList ? { type: `${name}[]` as const } : name === "string" ? {} : { type: name }),
    ...(choices ? { enum: choices.filter((choice) => choice !== null) } : {}),
    ...rules,
    ...(minItems === undefined ? {} : { minItems }),
    ...(maxItems === undefined ? {} : { maxItems }),
  };
}

/** The arguments as `definePrompt` takes them. */
export function runtimeArguments({ arguments: list }: Signature): Argument[] {
  return list.map((argument, index) => {
    const { title, description, ...schema } = toSchema(argument.type, "input", `argument${index + 1}-node`);
    return {
      name: argument.name,
      ...(title ? { title } : {}),
      ...(description ? { description } : {}),
      ...(argument.required && argument.default === undefined ? { required: true } : {}),
      ...(shorthand(schema) ?? { schema }),
      ...(argument.default === undefined ? {} : { default: argument.default }),
      ...(argument.suggestions ? { suggestions: argument.suggestions } : {}),
      ...(argument.sensitive ? { sensitive: true } : {}),
    };
  });
}
