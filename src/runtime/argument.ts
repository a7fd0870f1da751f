import type { Bounds, Scalar, Schema } from "./schema.js";

/** `scalar` is a string, a number or a boolean. */
export type ScalarName = "string" | "number" | "integer" | "boolean" | "scalar" | "any";

/** One argument of a prompt. On a list, `enum` and the bounds of scalars apply to its items. */
export interface Argument extends Bounds {
  name: string;
  title?: string;
  description?: string;
  /** @default false */
  required?: boolean;
  /** @default "string" */
  type?: ScalarName | `${ScalarName}[]`;
  /** JSON Schema, in place of `type`, for objects and other nested values. */
  schema?: Schema;
  enum?: readonly Scalar[];
  default?: unknown;
  /** Offered as completions. Unlike `enum`, other values are allowed too. */
  suggestions?: readonly string[];
  /** Keeps the value out of errors, completions and forms. */
  sensitive?: boolean;
}

/** The JSON Schema of all of a prompt's arguments. */
export interface InputSchema extends Schema {
  type: "object";
  properties: Readonly<Record<string, Schema>>;
  required: readonly string[];
}

const scalarSchemas: Readonly<Record<string, Schema>> = {
  string: { type: "string" },
  number: { type: "number" },
  integer: { type: "integer" },
  boolean: { type: "boolean" },
  scalar: { type: ["string", "number", "boolean"] },
  any: {},
};

/** An argument with a default never has to be given. */
export function isRequired(argument: Argument): boolean {
  return argument.required === true && argument.default === undefined;
}

export function argumentSchema(argument: Argument): Schema {
  const { name, required: _, suggestions: __, sensitive, type, schema, default: value, ...rest } = argument;
  const { title, description, minItems, maxItems, ...itemRules } = rest;
  const annotations = value === undefined || sensitive ? {} : { default: value };
  if (schema) return { ...schema, ...rest, ...annotations };

  const example = argument.enum ? argument.enum[0] : value;
  const typeName =
    type ?? (typeof example === "boolean" || typeof example === "number" ? typeof example : "string");
  const scalar = scalarSchemas[typeName.replace(/\[]$/, "")];
  if (!scalar) throw new TypeError(`Argument "${name}" has the unknown type ${JSON.stringify(type)}.`);
  if (!typeName.endsWith("[]")) return { ...scalar, ...rest, ...annotations };
  return {
    type: "array",
    items: { ...scalar, ...itemRules },
    ...Object.fromEntries(
      Object.entries({ title, description, minItems, maxItems }).filter(([, given]) => given !== undefined),
    ),
    ...annotations,
  };
}

export function inputSchemaOf(list: readonly Argument[], open: boolean | undefined): InputSchema {
  const schema: InputSchema = {
    type: "object",
    properties: Object.fromEntries(
      list.map((argument) => {
        const { $defs: _, ...property } = argumentSchema(argument);
        return [argument.name, property];
      }),
    ),
    required: list.filter(isRequired).map(({ name }) => name),
  };
  if (open) schema.additionalProperties = {};
  for (const argument of list) {
    if (argument.schema?.$defs) schema.$defs = { ...schema.$defs, ...argument.schema.$defs };
  }
  return schema;
}
