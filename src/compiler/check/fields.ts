import type { Binding } from "../model/checked-prompt.js";
import { literal, type Term } from "../model/term.js";
import { haveSameFields } from "../types/mixed.js";
import {
  ANY,
  childTypes,
  entryType,
  hidesFields,
  INTEGER,
  isAny,
  itemType,
  literalVariant,
  mayBeAbsent,
  present,
  readType,
  type Type,
  typeOf,
  UNDEFINED,
  union,
  type Variant,
} from "../types/type.js";
import type { Span } from "../../diagnostics/diagnostic.js";
import { fieldUsage, itemUsage } from "./usage.js";
import { actualType, fieldKey, type Narrowing, ROOT_KEY, typeIn, type Value } from "./value.js";

const INDEX = /^(?:0|[1-9]\d{0,8})$/;

/** The type of a field that can be read as a plain property. */
function propertyType(variant: Variant, name: string): Type | undefined {
  if (variant.kind === "object") {
    const field = variant.fields.get(name);
    return field && readType(field);
  }
  if (variant.kind !== "array") return variant.kind === "string" && name === "length" ? INTEGER : undefined;
  const { prefix, items, bounds: { minItems = 0 } = {} } = variant;
  const most = prefix && items.variants.length === 0 ? prefix.length : Infinity;
  if (name === "length") return most === minItems ? typeOf(literalVariant(most)) : INTEGER;
  if (!INDEX.test(name) || Number(name) >= most) return undefined;
  const leading = prefix?.[Number(name)];
  return leading && Number(name) < minItems ? leading : union(leading ?? itemType(variant), UNDEFINED);
}

/** The type of a field, declared or not. Gives nothing where there can be no such field. */
function anyFieldType(variant: Variant, name: string): Type | undefined {
  if (variant.kind === "any") return ANY;
  return propertyType(variant, name) ?? (variant.kind === "object" ? variant.rest : undefined);
}

export function fieldNames(value: Value): string[] {
  const { overlay } = value;
  if (overlay) return [...overlay.fields.keys(), ...(overlay.base ? fieldNames(overlay.base) : [])];
  const type = value.actual ?? value.type;
  if (isAny(type)) return [...(value.usage?.fields.keys() ?? [])];
  return type.variants.flatMap((variant) => (variant.kind === "object" ? [...variant.fields.keys()] : []));
}

/** The same as a search of `fieldNames`, in time that does not grow with the number of fields. */
export function hasField(value: Value, name: string): boolean {
  const { overlay } = value;
  if (overlay)
    return overlay.fields.has(name) || (overlay.base !== undefined && hasField(overlay.base, name));
  const type = value.actual ?? value.type;
  if (isAny(type)) return value.usage?.fields.has(name) ?? false;
  return type.variants.some((variant) => variant.kind === "object" && variant.fields.has(name));
}

/** What a field of this value is: an argument, a hash argument of a partial, or a field of a type. */
export function fieldBinding(owner: Value, name: string, narrowing: Narrowing): Binding {
  const { overlay } = owner;
  const declaration = overlay?.keys?.get(name);
  if (declaration) return { kind: "hash-argument", name, declaration };
  if (overlay?.base) return fieldBinding(overlay.base, name, narrowing);
  return overlay?.fields.has(name)
    ? { kind: "argument", name }
    : { kind: "field", name, owner: present(actualType(narrowing, owner)) };
}

/** A value's type as declared, whichever member of a union its owners were narrowed to. */
export function declaredType({ type, owner }: Value): Type {
  if (!owner) return type;
  const { variants } = declaredType(owner.value);
  return union(type, ...variants.flatMap((variant) => propertyType(variant, owner.field) ?? []));
}

/** What a loop or a lookup can in fact find in a value. */
export function actualItems(value: Value, narrowing: Narrowing): Type {
  const items = union(
    ...actualType(narrowing, value).variants.flatMap((variant) => {
      if (variant.kind === "array") return itemType(variant);
      return variant.kind === "object" ? entryType(variant) : variant.kind === "any" ? ANY : [];
    }),
  );
  return items.variants.length > 0 ? items : ANY;
}

/** The value with only its declared fields, for code that would otherwise see all that the caller passed. */
export function declaredOnly(value: Value, narrowing: Narrowing): Term {
  const type = present(typeIn(narrowing, value));
  return hidesFields(type) ? { kind: "declared", value: { term: value.term, type } } : value.term;
}

/** The value, for code that takes any one of its items or fields, and so cannot tell which declaration holds. */
export function withDistinctParts(value: Value, narrowing: Narrowing): Term {
  const parts = typeIn(narrowing, value).variants.flatMap(childTypes);
  return haveSameFields(parts) ? value.term : declaredOnly(value, narrowing);
}

/** Gives nothing where the value cannot have such a field. */
export function readField(value: Value, name: string, span: Span, narrowing: Narrowing): Value | undefined {
  if (value.invalid) return value;
  const { overlay } = value;
  const own = overlay?.fields.get(name);
  // An argument keeps its own record of use, so the root only notes that it was read.
  if (own && !overlay?.base) fieldUsage(value.usage, name, span);
  if (own) return own;
  if (overlay?.base) return readField(overlay.base, name, span, narrowing);

  const type = typeIn(narrowing, value);
  const { variants } = present(type);
  const label = `${value.label}.${name}`;
  if (variants.length === 0 || (value.term.kind === "literal" && value.term.value == null)) {
    const exists =
      value.type.variants.some((variant) => anyFieldType(variant, name)) ||
      present(value.type).variants.length === 0;
    const absent = union(
      UNDEFINED,
      ...value.type.variants.flatMap((variant) => propertyType(variant, name) ?? []),
    );
    return exists ? { term: literal(undefined), type: absent, label } : undefined;
  }
  const candidates = actualType(narrowing, value).variants.flatMap(
    (variant) => anyFieldType(variant, name) ?? [],
  );
  if (candidates.length === 0) return undefined;

  const usage =
    INDEX.test(name) && value.key !== ROOT_KEY
      ? itemUsage(value.usage, span)
      : fieldUsage(value.usage, name, span);
  const key = value.key === undefined ? undefined : fieldKey(value.key, name);
  const field = { label, usage, owner: { value, field: name } };

  const properties = variants.flatMap((variant) => propertyType(variant, name) ?? []);
  // An absent `constructor` or `toString` must not be read from the prototype.
  const mayBeInherited = name in Object.prototype && properties.some(mayBeAbsent);
  if (properties.length === variants.length && !mayBeInherited && value.term.kind !== "literal") {
    const optional = mayBeAbsent(type);
    const isIndex = INDEX.test(name) && variants.every(({ kind }) => kind === "array");
    const term: Term = {
      kind: "property",
      owner: value.term,
      name: isIndex ? Number(name) : name,
      optional,
    };
    return { term, key, type: union(...properties, ...(optional ? [UNDEFINED] : [])), ...field };
  }
  const [map] = variants;
  if (variants.length === 1 && map?.kind === "object" && map.rest && !isAny(map.rest)) {
    return {
      ...field,
      term: { kind: "lookup", owner: value.term, key: literal(name), typed: true },
      type: union(entryType(map), UNDEFINED),
    };
  }
  return {
    ...field,
    term: { kind: "lookup", owner: declaredOnly(value, narrowing), key: literal(name), typed: false },
    key,
    type: ANY,
    actual: union(...candidates),
  };
}
