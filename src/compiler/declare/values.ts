// Defaults, examples and enum members: YAML read in the light of the type that it must have.
import { faults } from "../../diagnostics/catalogue.js";
import type { Report } from "../../diagnostics/diagnostic.js";
import { hintAmong } from "../../diagnostics/suggest.js";
import { compileCheck } from "../../runtime/check.js";
import { readDates } from "../../runtime/dates.js";
import type { ArgumentProblem } from "../../runtime/errors.js";
import type { Json } from "../../runtime/schema.js";
import type { ArgumentModel } from "../model/prompt.js";
import { overlaps } from "../types/subtype.js";
import { toSchema } from "../types/to-schema.js";
import { ANY, has, isAny, itemType, literalVariant, type Type, union, type Variant } from "../types/type.js";
import { boundedBySchema, holdsDate } from "../types/validators.js";
import { asWritten, type Yaml } from "../syntax/yaml.js";

function partOf(types: Type[]): Type {
  return types.length > 0 ? union(...types) : ANY;
}

/** Where text is wanted, `1.10` and `true` are text. */
export function readValue(node: Yaml, type: Type, report: Report): Json {
  if (node.kind === "list") {
    const items = partOf(
      type.variants.flatMap((variant) => (variant.kind === "array" ? itemType(variant) : [])),
    );
    return node.items.map((item) => readValue(item, items, report));
  }
  if (node.kind === "map") {
    const objects = type.variants.filter((variant) => variant.kind === "object");
    const fields = Array.from(node.entries, ([name, { key, value }]): [string, Json] => {
      const types = objects.flatMap((object) => object.fields.get(name)?.type ?? object.rest ?? []);
      if (objects.length > 0 && types.length === 0) {
        const names = objects.flatMap((object) => [...object.fields.keys()]);
        report(key, faults.unknownKey(name, "this value's type", hintAmong(name, names, "fields")));
      }
      return [name, readValue(value, partOf(types), report)];
    });
    return Object.fromEntries(fields);
  }
  if (node.value === null || !(has(type, "string") || isAny(type))) return node.value;
  const value = asWritten(node);
  return type.variants.some((variant) => overlaps(variant, literalVariant(value))) ? value : node.text;
}

/** Gives what is wrong with a written value. The bounds of text wait for an argument's schema, which may trim it first. */
export function problemFinder(type: Type, argument?: ArgumentModel): (value: unknown) => ArgumentProblem[] {
  const waiting = [...(argument ? boundedBySchema(argument) : [])].filter(({ kind }) => kind === "string");
  const schema = toSchema(type, "input", undefined, new Set(waiting));
  const check = compileCheck(schema);
  return (value) => {
    const problems = check(value) ?? [];
    if (problems.length === 0 && holdsDate(type)) readDates(value, schema, problems);
    return problems;
  };
}

const isAnyText = (variant: Variant): boolean =>
  variant.kind === "string" && variant.value === undefined && !variant.bounds;

/** Reports values that are not of `type`. `what` is where they stand, such as "the default". */
export function valueChecker(
  type: Type,
  what: string,
  report: Report,
  argument?: ArgumentModel,
): (node: Yaml, value: Json, name: string) => void {
  let problemsOf: ReturnType<typeof problemFinder> | undefined;
  return (node, value, name) => {
    // As with the members of most enums, which are then not worth building a check for.
    if (typeof value === "string" && type.variants.some(isAnyText)) return;
    if (
      node.kind === "scalar" &&
      typeof value === "number" &&
      /^[-+]?\d+$/.test(node.text) &&
      !Number.isSafeInteger(value)
    ) {
      report(node.span, faults.invalidValue(what, `${name} has more digits than a number holds exactly`));
    }
    problemsOf ??= problemFinder(type, argument);
    for (const { path, message } of problemsOf(value)) {
      report(node.span, faults.invalidValue(what, `${name}${path} ${message}`));
    }
  };
}
