// Defaults, examples and enum members: YAML read in the light of the type that it must have.
import { faults } from "../../diagnostics/catalogue.js";
import type { Report } from "../../diagnostics/diagnostic.js";
import { compileCheck } from "../../runtime/check.js";
import type { Json } from "../../runtime/schema.js";
import { overlaps } from "../model/assignable.js";
import { toSchema } from "../model/to-schema.js";
import { ANY, has, isAny, itemType, literalVariant, type Type, union } from "../model/type.js";
import { asWritten, type Yaml } from "../parse/yaml.js";

function partOf(types: Type[]): Type {
  return types.length > 0 ? union(...types) : ANY;
}

/** Where text is wanted, `1.10` and `true` are text. */
export function readValue(node: Yaml, type: Type): Json {
  if (node.kind === "list") {
    const items = partOf(
      type.variants.flatMap((variant) => (variant.kind === "array" ? itemType(variant) : [])),
    );
    return node.items.map((item) => readValue(item, items));
  }
  if (node.kind === "map") {
    const fieldType = (key: string): Type =>
      partOf(
        type.variants.flatMap((variant) =>
          variant.kind === "object" ? (variant.fields.get(key)?.type ?? variant.rest ?? []) : [],
        ),
      );
    return Object.fromEntries(
      Array.from(node.entries, ([key, { value }]) => [key, readValue(value, fieldType(key))]),
    );
  }
  if (node.value === null || !(has(type, "string") || isAny(type))) return node.value;
  const value = asWritten(node);
  return type.variants.some((variant) => overlaps(variant, literalVariant(value))) ? value : node.text;
}

export function checkValue(
  node: Yaml,
  value: Json,
  type: Type,
  name: string,
  what: string,
  report: Report,
): void {
  for (const { path, message } of compileCheck(toSchema(type, "input"))(value) ?? []) {
    report(node.span, faults.invalidValue(what, `${name}${path} ${message}`));
  }
}
