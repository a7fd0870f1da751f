import { childTypes, isFlat, type Type, type Variant } from "./type.js";

/** A shared list or object with more parts than this is written once, under a name. */
const MOST_REPEATED_PARTS = 40;

export interface Outline {
  /** The lists and objects that are written under a name: those that contain themselves, and large shared ones. */
  named: Set<Variant>;
  /** How many parts the type has once written out. */
  size: number;
}

const partsOf = (variant: Variant): Variant[] => childTypes(variant).flatMap(({ variants }) => variants);

/** Without the names, types that share parts would be exponentially larger than their source. */
export function outlineOf(type: Type): Outline {
  if (isFlat(type)) return { named: new Set(), size: type.variants.length };
  const uses = new Map(type.variants.map((variant) => [variant, 1]));
  for (const variant of uses.keys())
    for (const part of partsOf(variant)) uses.set(part, (uses.get(part) ?? 0) + 1);

  const named = new Set<Variant>();
  const sizes = new Map<Variant, number | "open">();
  let namedSize = 0;
  const measure = (variant: Variant): number => {
    const known = sizes.get(variant);
    if (known === "open") named.add(variant);
    if (known !== undefined) return known === "open" ? 1 : known;
    sizes.set(variant, "open");
    const size = partsOf(variant).reduce((sum, part) => sum + measure(part), 1);
    if (size > MOST_REPEATED_PARTS && uses.get(variant) !== 1) named.add(variant);
    const inPlace = named.has(variant) ? 1 : size;
    namedSize += size - inPlace;
    sizes.set(variant, inPlace);
    return inPlace;
  };
  const size = type.variants.reduce((sum, variant) => sum + measure(variant), 0);
  return { named, size: size + namedSize };
}
