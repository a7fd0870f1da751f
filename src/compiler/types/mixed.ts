// Where values of several types meet, one could pass for another and show the fields that only the other declares.
import { childTypes, hidesFields, someVariant, type Type } from "./type.js";

/** Whether it makes no difference to the declared fields which of these types a value came as. */
export function haveSameFields(types: readonly Type[]): boolean {
  const [first, ...others] = types
    .map(({ variants }) =>
      variants.filter(({ kind }) => kind === "any" || kind === "object" || kind === "array"),
    )
    .filter((variants) => variants.length > 0);
  const isSame = others.every(
    (other) => other.length === first?.length && other.every((variant) => first.includes(variant)),
  );
  return isSame || !types.some(hidesFields);
}

/** Whether two members of a union hold different objects in one place. */
function isMixed({ variants }: Type): boolean {
  if (variants.filter((variant) => childTypes(variant).length > 0).length < 2) return false;
  const seen = new Map<string, Type>();
  const places = variants.flatMap((variant): [string, Type][] =>
    variant.kind === "object" && !variant.rest
      ? Array.from(variant.fields, ([name, { type }]) => [`.${name}`, type])
      : childTypes(variant).map((type) => ["[]", type]),
  );
  return places.some(([place, type]) => {
    const other = seen.get(place) ?? (place === "[]" ? undefined : seen.get("[]"));
    seen.set(place, type);
    return other !== undefined && !haveSameFields([type, other]);
  });
}

/**
 * Whether a part of the value could pass for a part of another union member, and so show that member's fields. In
 * `{ kind: "a"; user: { name } } | { kind: "b"; user: { name; password } }`, `user` alone does not tell which it is.
 */
export function hasMixedUnion(type: Type): boolean {
  return isMixed(type) || someVariant(type, (variant) => childTypes(variant).some(isMixed));
}
