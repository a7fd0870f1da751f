import { type Bounds, isList } from "./schema.js";

/** Gives what is wrong with a value, or nothing. A bound ignores values of other types. */
type Rule = (value: unknown) => string | undefined;

type Holds = (size: number, limit: number) => boolean;

const atLeast: [string, Holds] = ["at least", (size, limit) => size >= limit];
const atMost: [string, Holds] = ["at most", (size, limit) => size <= limit];

const comparisons: [keyof Bounds, string, Holds][] = [
  ["minimum", ...atLeast],
  ["maximum", ...atMost],
  ["minLength", ...atLeast],
  ["maxLength", ...atMost],
  ["minItems", ...atLeast],
  ["maxItems", ...atMost],
  ["exclusiveMinimum", "more than", (size, limit) => size > limit],
  ["exclusiveMaximum", "less than", (size, limit) => size < limit],
  // 0.3 / 0.1 is not quite 3.
  [
    "multipleOf",
    "a multiple of",
    (size, limit) => Math.abs(size - Math.round(size / limit) * limit) <= 1e-15 * Math.abs(size),
  ],
];

/** JSON Schema counts code points, not UTF-16 units. */
function measure(key: string, value: unknown): unknown {
  if (key.endsWith("Items")) return isList(value) && value.length;
  return key.endsWith("Length")
    ? typeof value === "string" && value.replace(/[^\0-\uffff]/gu, "_").length
    : value;
}

export function boundRules(bounds: Bounds): Rule[] {
  const rules = comparisons.flatMap(([key, words, holds]): Rule[] => {
    const limit = bounds[key];
    if (typeof limit !== "number") return [];
    const message = `must ${/Items|Length/.test(key) ? "have a length of" : "be"} ${words} ${limit}`;
    return [
      (value) => {
        const size = measure(key, value);
        return typeof size !== "number" || holds(size, limit) ? undefined : message;
      },
    ];
  });
  if (bounds.pattern) {
    const pattern = new RegExp(bounds.pattern, "u");
    rules.push((value) =>
      typeof value !== "string" || pattern.test(value) ? undefined : `must match /${pattern.source}/`,
    );
  }
  return rules;
}
