import { type Expression, literal, runtimeCall } from "../model/program.js";
import { toSchema } from "../model/to-schema.js";
import {
  ANY,
  entryType,
  hidesFields,
  INTEGER,
  isAny,
  itemType,
  mayBeAbsent,
  present,
  readType,
  type Type,
  UNDEFINED,
  union,
  type Variant,
} from "../model/type.js";
import type { Span } from "../../diagnostics/diagnostic.js";
import { fieldUsage, itemUsage } from "./usage.js";
import { type Facts, typeIn, type Value } from "./value.js";

const INDEX = /^(?:0|[1-9]\d{0,8})$/;

/** The type of a field that can be read as a plain property. */
function propertyType(variant: Variant, name: string): Type | undefined {
  if (variant.kind === "object") {
    const field = variant.fields.get(name);
    return field && readType(field);
  }
  if (variant.kind !== "array" && variant.kind !== "string") return undefined;
  if (name === "length") return INTEGER;
  if (variant.kind !== "array" || !INDEX.test(name)) return undefined;
  const isPastTuple =
    variant.prefix && variant.items.variants.length === 0 && Number(name) >= variant.prefix.length;
  return isPastTuple ? undefined : union(variant.prefix?.[Number(name)] ?? itemType(variant), UNDEFINED);
}

function mayHave(variant: Variant, name: string): boolean {
  return (
    variant.kind === "any" ||
    propertyType(variant, name) !== undefined ||
    (variant.kind === "object" && variant.rest !== undefined)
  );
}

export function fieldNames(value: Value): string[] {
  const { overlay } = value;
  if (overlay) return [...overlay.fields.keys(), ...(overlay.base ? fieldNames(overlay.base) : [])];
  if (isAny(value.type)) return [...(value.usage?.fields.keys() ?? [])];
  return value.type.variants.flatMap((variant) =>
    variant.kind === "object" ? [...variant.fields.keys()] : [],
  );
}

/** The value with only its declared fields, for code that would otherwise see all that the caller passed. */
export function declaredOnly(value: Value, facts: Facts): Expression {
  const type = present(typeIn(facts, value));
  return hidesFields(type)
    ? runtimeCall("declared", value.expression, literal(toSchema(type, "shape")))
    : value.expression;
}

/** Gives nothing where the value cannot have such a field. */
export function readField(value: Value, name: string, span: Span, facts: Facts): Value | undefined {
  if (value.invalid) return value;
  const { overlay } = value;
  const own = overlay?.fields.get(name);
  if (own && !overlay?.base) fieldUsage(value.usage, name, span);
  if (own) return own;
  if (overlay?.base) return readField(overlay.base, name, span, facts);

  const type = typeIn(facts, value);
  const { variants } = present(type);
  const label = `${value.label}.${name}`;
  if (variants.length === 0 || (value.expression.kind === "literal" && value.expression.value == null)) {
    const exists =
      value.type.variants.some((variant) => mayHave(variant, name)) ||
      present(value.type).variants.length === 0;
    const declaredType = union(
      UNDEFINED,
      ...value.type.variants.flatMap((variant) => propertyType(variant, name) ?? []),
    );
    return exists ? { expression: literal(undefined), type: declaredType, label } : undefined;
  }
  if (!variants.some((variant) => mayHave(variant, name))) return undefined;

  const usage =
    INDEX.test(name) && value.key !== "" ? itemUsage(value.usage, span) : fieldUsage(value.usage, name, span);
  const key = value.key === undefined ? undefined : `${value.key}.${JSON.stringify(name)}`;
  const field = { label, usage, owner: { value, field: name } };

  const properties = variants.flatMap((variant) => propertyType(variant, name) ?? []);
  // An absent `constructor` or `toString` must not be read from the prototype.
  const mayBeInherited = name in Object.prototype && properties.some(mayBeAbsent);
  if (properties.length === variants.length && !mayBeInherited && value.expression.kind !== "literal") {
    const optional = mayBeAbsent(type);
    const isIndex = INDEX.test(name) && variants.every(({ kind }) => kind === "array");
    const expression: Expression = {
      kind: "member",
      object: value.expression,
      name: isIndex ? Number(name) : name,
      optional,
    };
    return { ...field, expression, key, type: union(...properties, ...(optional ? [UNDEFINED] : [])) };
  }
  const [map] = variants;
  if (variants.length === 1 && map?.kind === "object" && map.rest && !isAny(map.rest)) {
    return {
      ...field,
      expression: runtimeCall("lookup", value.expression, literal(name), literal(true)),
      type: union(entryType(map), UNDEFINED),
    };
  }
  return {
    ...field,
    expression: runtimeCall("lookup", declaredOnly(value, facts), literal(name)),
    key,
    type: ANY,
  };
}
