import { type Bounds, isList } from "./schema.js";

/** Gives what is wrong with a value, or nothing. A bound ignores values of other types. */
export type Rule = (value: unknown) => string | undefined;

type Measure = (value: unknown) => number | undefined;

const number: Measure = (value) => (typeof value === "number" ? value : undefined);
const items: Measure = (value) => (isList(value) ? value.length : undefined);
// JSON Schema counts code points, not UTF-16 units.
const characters: Measure = (value) =>
  typeof value === "string" ? value.replace(/[\ud800-\udbff][\udc00-\udfff]/g, "_").length : undefined;

function isMultiple(value: number, step: number): boolean {
  // 0.3 / 0.1 is not quite 3.
  const steps = value / step;
  return Math.abs(steps - Math.round(steps)) <= 4 * Number.EPSILON * Math.abs(steps);
}

export function boundRules(bounds: Bounds): Rule[] {
  const rules: Rule[] = [];
  const add = (
    limit: number | undefined,
    measure: Measure,
    holds: (size: number, limit: number) => boolean,
    wording: string,
  ): void => {
    if (limit === undefined) return;
    rules.push((value) => {
      const size = measure(value);
      return size === undefined || holds(size, limit)
        ? undefined
        : `must ${wording.replace("#", String(limit))}`;
    });
  };
  const atLeast = (size: number, limit: number): boolean => size >= limit;
  const atMost = (size: number, limit: number): boolean => size <= limit;
  add(bounds.minimum, number, atLeast, "be at least #");
  add(bounds.maximum, number, atMost, "be at most #");
  add(bounds.exclusiveMinimum, number, (size, limit) => size > limit, "be more than #");
  add(bounds.exclusiveMaximum, number, (size, limit) => size < limit, "be less than #");
  add(bounds.multipleOf, number, isMultiple, "be a multiple of #");
  add(bounds.minLength, characters, atLeast, "have a length of at least #");
  add(bounds.maxLength, characters, atMost, "have a length of at most #");
  add(bounds.minItems, items, atLeast, "have a length of at least #");
  add(bounds.maxItems, items, atMost, "have a length of at most #");
  if (bounds.pattern !== undefined) {
    const pattern = new RegExp(bounds.pattern, "u");
    rules.push((value) =>
      typeof value !== "string" || pattern.test(value) ? undefined : `must match /${pattern.source}/`,
    );
  }
  return rules;
}
