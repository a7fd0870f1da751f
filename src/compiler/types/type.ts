// The one type model. Every notation lowers to it; TypeScript types, checks and JSON Schema come from it.
import type { Span } from "../../diagnostics/diagnostic.js";
import { type Bounds, type Json, type Scalar, withArticle } from "../../runtime/schema.js";

/** Always a union, so that narrowing is filtering. A recursive type is a cycle through its lists and objects. */
export interface Type {
  variants: readonly Variant[];
  description?: string | undefined;
  title?: string | undefined;
  /** The TypeScript that it was resolved from, with relative imports that start at the project's root. */
  typescript?: string | undefined;
  /** JSON Schema keywords that an output schema repeats as they were written, or leaves out as they were. */
  written?: { [keyword: string]: Json | undefined } | undefined;
  /** The JSON Schema that it was made from, where an output schema must be that and the type says less. */
  exact?: Readonly<Record<string, unknown>> | undefined;
  /** Set where a Standard Schema checks the value. `variants` are then those of its input, which a caller passes. */
  validator?: Validator | undefined;
}

/** A Standard Schema, such as one of Zod, that the app exports. */
export interface Validator {
  /** A package, or `./` and a path from the project's root. */
  module: string;
  name: string;
  /** What it gives, with its defaults and transforms applied. */
  output: Type;
  /** Whether it takes an absent value, as a schema with a default does. */
  takesUndefined: boolean;
}

/** A range in the app's TypeScript: a path from the project's root, and offsets in the file's text past any BOM. */
export interface FilePlace {
  path: string;
  start: number;
  end: number;
}

export interface ScalarVariant {
  kind: "string" | "number" | "integer" | "boolean";
  /** Set for a literal type. A boolean is always one. */
  value?: Scalar;
  bounds?: Bounds;
}

export interface ArrayVariant {
  kind: "array";
  items: Type;
  /** The leading items of a tuple. */
  prefix?: Type[];
  bounds?: Bounds;
}

export interface ObjectVariant {
  kind: "object";
  fields: Map<string, Field>;
  /** The type of undeclared fields. Without it they are ignored, and never printed. */
  rest?: Type | undefined;
}

export type Variant =
  | { kind: "any" }
  | { kind: "null" }
  | { kind: "undefined" }
  | { kind: "date" }
  | ScalarVariant
  | ArrayVariant
  | ObjectVariant;

export interface Field {
  /** With no variants, the field must be absent. */
  type: Type;
  optional: boolean;
  /** Its name, in frontmatter or in the app's TypeScript. No digest depends on this. */
  declaredAt?: Span | FilePlace | undefined;
}

export const typeOf = (...variants: Variant[]): Type => ({ variants });

export function literalVariant(value: Scalar | null | undefined): Variant {
  if (value == null) return { kind: value === null ? "null" : "undefined" };
  return {
    kind: typeof value === "string" ? "string" : typeof value === "number" ? "number" : "boolean",
    value,
  };
}

export const ANY = typeOf({ kind: "any" });
export const NULL = typeOf({ kind: "null" });
export const UNDEFINED = typeOf({ kind: "undefined" });
export const STRING = typeOf({ kind: "string" });
export const NUMBER = typeOf({ kind: "number" });
export const INTEGER = typeOf({ kind: "integer" });
export const DATE = typeOf({ kind: "date" });
export const BOOLEAN = typeOf(literalVariant(true), literalVariant(false));
export const SCALAR = union(STRING, NUMBER, BOOLEAN);

export const arrayOf = (items: Type): Type => typeOf({ kind: "array", items });

export function isScalar(variant: Variant): variant is ScalarVariant {
  return variant.kind === "string" || variant.kind === "boolean" || isNumeric(variant);
}

export function isNumeric({ kind }: Variant): boolean {
  return kind === "number" || kind === "integer";
}

export function isNullish({ kind }: Variant): boolean {
  return kind === "null" || kind === "undefined";
}

export const has = (type: Type, kind: Variant["kind"]): boolean =>
  type.variants.some((variant) => variant.kind === kind);

export const isAny = (type: Type): boolean => has(type, "any");

export const mayBeAbsent = (type: Type): boolean => type.variants.some(isNullish);

export const filter = (type: Type, keep: (variant: Variant) => boolean): Type => ({
  variants: type.variants.filter(keep),
});

export const present = (type: Type): Type => filter(type, (variant) => !isNullish(variant));

/** The same type with these notes, where they are given. */
export function withNotes(type: Type, description = type.description, title = type.title): Type {
  const { variants, typescript, written, exact, validator } = type;
  return { variants, description, title, typescript, written, exact, validator };
}

/** Keeps the type's notes. */
export const withoutNull = (type: Type): Type => ({
  ...type,
  ...filter(type, ({ kind }) => kind !== "null"),
});

/** Lists and objects may contain themselves, so each is known only as itself. */
function identityOf(variant: Variant): unknown {
  if (variant.kind === "array" || variant.kind === "object") return variant;
  if (!isScalar(variant)) return variant.kind;
  if (variant.bounds) return JSON.stringify(variant);
  return variant.value === undefined ? variant.kind : `${variant.kind} ${variant.value}`;
}

export function union(...types: Type[]): Type {
  const distinct = new Map<unknown, Variant>();
  for (const { variants } of types) {
    for (const variant of variants) {
      if (variant.kind === "any") return ANY;
      distinct.set(identityOf(variant), variant);
    }
  }
  return { variants: [...distinct.values()] };
}

/** The type that reading a field gives. An optional one may hold `null` as well. */
export function readType({ type, optional }: Field): Type {
  return optional ? union(type, NULL, UNDEFINED) : type;
}

export function itemType({ items, prefix }: ArrayVariant): Type {
  return prefix ? union(...prefix, items) : items;
}

/** The type of any one field, declared or not. */
export function entryType({ fields, rest }: ObjectVariant): Type {
  return union(...Array.from(fields.values(), readType), ...(rest ? [rest] : []));
}

export function childTypes(variant: Variant): Type[] {
  if (variant.kind === "array") return [variant.items, ...(variant.prefix ?? [])];
  if (variant.kind !== "object") return [];
  return [
    ...Array.from(variant.fields.values(), ({ type }) => type),
    ...(variant.rest ? [variant.rest] : []),
  ];
}

/** Whether the type has no list or object, as most have not. */
export const isFlat = ({ variants }: Type): boolean =>
  variants.every(({ kind }) => kind !== "array" && kind !== "object");

/** Whether `test` holds for some part of the type, at any depth. */
export function someVariant(type: Type, test: (variant: Variant) => boolean): boolean {
  if (isFlat(type)) return type.variants.some(test);
  const reached = new Set(type.variants);
  for (const variant of reached) {
    if (test(variant)) return true;
    for (const child of childTypes(variant)) for (const inner of child.variants) reached.add(inner);
  }
  return false;
}

/** Whether a value of this type may hold fields that it does not declare. */
export const hidesFields = (type: Type): boolean =>
  someVariant(type, (variant) => variant.kind === "object" && !variant.rest);

/** The values of a type made of literals alone. */
export function literalValues(type: Type): Scalar[] | undefined {
  const { variants } = present(type);
  const values = variants.flatMap((variant) => (isScalar(variant) ? (variant.value ?? []) : []));
  return values.length > 0 && values.length === variants.length ? values : undefined;
}

/** A type in words, for messages. */
export function describeType(type: Type): string {
  const phrases = type.variants.map((variant) => {
    if (isNullish(variant)) return "absent";
    if (variant.kind === "any") return "of any type";
    if (variant.kind === "array") return has(variant.items, "object") ? "a list of objects" : "a list";
    return isScalar(variant) && variant.kind !== "boolean" && variant.value !== undefined
      ? JSON.stringify(variant.value)
      : withArticle(variant.kind);
  });
  return [...new Set(phrases)].slice(0, 12).join(" or ") || "absent";
}
