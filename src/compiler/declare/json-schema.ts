import { unescape } from "node:querystring";
import { faults } from "../../diagnostics/catalogue.js";
import type { Report } from "../../diagnostics/diagnostic.js";
import { limits } from "../../diagnostics/limits.js";
import { closest, didYouMean, hintAmong } from "../../diagnostics/suggest.js";
import {
  ANY,
  type ArrayVariant,
  isAny,
  NULL,
  type ObjectVariant,
  type Type,
  typeOf,
  union,
  withNotes,
} from "../types/type.js";
import { toJson, type Yaml, type YamlMap } from "../syntax/yaml.js";
import { BOUND_KEYS, enumType, withBounds } from "./constraints.js";
import { BUILT_IN_TYPES } from "./named-type.js";
import {
  nameSpan,
  readDescription,
  readFlag,
  readList,
  readMap,
  readText,
  readTexts,
  valueAt,
} from "./read.js";
import type { Referenced, SchemaWalk } from "./schema-walk.js";

export const ANNOTATIONS = [
  "title",
  "description",
  "default",
  "examples",
  "deprecated",
  "readOnly",
  "writeOnly",
  "$schema",
  "$id",
  "$comment",
  "$defs",
  "definitions",
  "nullable",
];
export const CHOICES = ["$ref", "anyOf", "oneOf"];
export const COMBINERS = [...CHOICES, "allOf"];
const PARTS = {
  properties: "object",
  required: "object",
  additionalProperties: "object",
  items: "array",
  prefixItems: "array",
  additionalItems: "array",
};
export const SUPPORTED = [
  "type",
  "enum",
  "const",
  ...CHOICES,
  ...Object.keys(PARTS),
  ...BOUND_KEYS,
  ...ANNOTATIONS,
];
const UNSUPPORTED = [
  "format",
  "uniqueItems",
  "allOf",
  "not",
  "if",
  "contains",
  "patternProperties",
  "propertyNames",
  "minProperties",
  "maxProperties",
  "dependentRequired",
];

export function isKeyword(key: string): boolean {
  return SUPPORTED.includes(key) || UNSUPPORTED.includes(key);
}

function typeNames(map: YamlMap, report: Report): string[] {
  const node = valueAt(map, "type");
  if (!node)
    return [...new Set(Object.entries(PARTS).flatMap(([key, owner]) => (map.entries.has(key) ? owner : [])))];
  return (node.kind === "list" ? node.items : [node]).flatMap((item) => {
    const name = readText(item, "A type", report);
    if (name === undefined || BUILT_IN_TYPES.has(name)) return name ?? [];
    report(item.span, faults.unknownType(name, hintAmong(name, BUILT_IN_TYPES.keys(), "types")));
    return "any";
  });
}

function checkKeywords(map: YamlMap, names: string[], { report }: SchemaWalk): void {
  const choice = CHOICES.find((key) => map.entries.has(key));
  const owners = new Map(Object.entries(PARTS));
  for (const [key, entry] of map.entries) {
    if (ANNOTATIONS.includes(key) || key.startsWith("x-") || key === choice) continue;
    const near = isKeyword(key) ? undefined : closest(key, SUPPORTED);
    const owner = owners.get(key);
    if (near) report(entry.key, faults.unknownKey(key, "JSON Schema", didYouMean(key, near)));
    else if (!SUPPORTED.includes(key))
      report(
        entry.key,
        faults.unenforcedConstraint(
          key,
          "Say it with `pattern`, `enum` or a bound, or move it to the description.",
        ),
      );
    else if (choice)
      report(entry.key, faults.unenforcedConstraint(key, `Move it into the schemas that "${choice}" names.`));
    else if (key === "additionalItems" && valueAt(map, "items")?.kind !== "list")
      report(entry.key, faults.unenforcedConstraint(key, "It needs a list under `items`."));
    else if (owner && !names.includes(owner))
      report(entry.key, faults.unenforcedConstraint(key, `It needs \`type: ${owner}\`.`));
  }
}

function fillObject(object: ObjectVariant, map: YamlMap, walk: SchemaWalk): void {
  const properties = readMap(valueAt(map, "properties"), '"properties"', walk.report);
  const requiredNode = valueAt(map, "required");
  const required = new Set(readTexts(requiredNode, '"required"', walk.report));
  for (const [name, { key, value }] of properties?.entries ?? [])
    object.fields.set(name, {
      type: walk.lower(value, "json"),
      optional: !required.has(name),
      declaredAt: nameSpan(key, name),
    });
  for (const name of required) {
    if (!requiredNode || !walk.enforced || object.fields.has(name)) continue;
    walk.report(
      requiredNode.span,
      faults.invalidFrontmatter(
        `"${name}" is required, but is not among the properties.`,
        hintAmong(name, object.fields.keys(), "properties"),
      ),
    );
  }
  const others = valueAt(map, "additionalProperties");
  if (others?.kind !== "scalar" || others.value !== false)
    object.rest = others ? walk.lower(others, "json") : properties ? undefined : ANY;
}

function fillArray(array: ArrayVariant, map: YamlMap, walk: SchemaWalk): void {
  const items = valueAt(map, "items");
  // Drafts before 2020 write a tuple as a list under `items`, and what follows it as `additionalItems`.
  const isOldTuple = items?.kind === "list";
  const prefix = readList(isOldTuple ? items : valueAt(map, "prefixItems"), '"prefixItems"', walk.report);
  const rest = isOldTuple ? valueAt(map, "additionalItems") : items;
  if (rest) array.items = walk.lower(rest, "json");
  if (prefix) array.prefix = prefix.map((item) => walk.lower(item, "json"));
}

/** One step of a JSON pointer in a URI, where `%20` is a space, `~1` a slash and `~0` a tilde. */
function stepInto(node: Yaml | undefined, step: string): Yaml | undefined {
  const key = unescape(step).replaceAll("~1", "/").replaceAll("~0", "~");
  if (node?.kind === "list") return /^(?:0|[1-9]\d*)$/.test(key) ? node.items[Number(key)] : undefined;
  return node?.kind === "map" ? valueAt(node, key) : undefined;
}

function followReference(node: Yaml, walk: SchemaWalk): Referenced {
  const pointer = readText(node, '"$ref"', walk.report) ?? "";
  const [start, ...keys] = pointer.split("/");
  const target = keys.reduce(stepInto, start === "#" ? walk.root : undefined);
  const known = target && walk.references.get(target);
  if (known && known !== "open") return known;
  if (target && !known) {
    const type = walk.lower(target, "json");
    const fallback = walk.defaults.get(type);
    // It passes to whatever refers to it.
    walk.defaults.delete(type);
    return { type, default: fallback };
  }
  const hint = target
    ? "A schema may refer to itself only if it is a list or an object."
    : 'A reference points into the same schema: "#/$defs/Name".';
  walk.report(node.span, faults.unknownType(pointer, hint));
  return { type: ANY };
}

function lowerStructure(map: YamlMap, names: string[], walk: SchemaWalk): Referenced {
  const report: Report = walk.enforced ? walk.report : () => {};
  const nullable = readFlag(valueAt(map, "nullable"), '"nullable"', report) ? NULL : typeOf();
  const reference = valueAt(map, "$ref");
  const branches = readList(
    valueAt(map, "anyOf") ?? valueAt(map, "oneOf"),
    "A choice of schemas",
    walk.report,
  );
  if (reference || branches?.length) {
    walk.references.set(map, "open");
    const found = reference
      ? followReference(reference, walk)
      : { type: union(...(branches ?? []).map((branch) => walk.lower(branch, "json"))) };
    return { ...found, type: { ...found.type, ...union(found.type, nullable) } };
  }
  const outline = names.map((name): Type => {
    if (name === "object") return typeOf({ kind: "object", fields: new Map() });
    return name === "array" ? typeOf({ kind: "array", items: ANY }) : (BUILT_IN_TYPES.get(name) ?? ANY);
  });
  const constant = map.entries.get("const")?.value;
  const members = constant
    ? ({ kind: "list", span: constant.span, items: [constant] } as const satisfies Yaml)
    : valueAt(map, "enum");
  const plain = names.length > 0 ? union(...outline) : ANY;
  // Bounds come first, while a list's items are still `any`: in JSON Schema they do not reach into them.
  const bounded = withBounds(plain, map, report);
  const type = union(
    members ? enumType(members, bounded, report, { isJsonSchema: true }) : bounded,
    nullable,
  );
  walk.references.set(map, { type });
  for (const variant of isAny(type) ? [] : type.variants) {
    if (variant.kind === "object") fillObject(variant, map, walk);
    if (variant.kind === "array") fillArray(variant, map, walk);
  }
  return { type };
}

export function lowerJsonSchema(map: YamlMap, walk: SchemaWalk): Type {
  const { report } = walk;
  if (walk.references.size > limits.nesting * 10 && valueAt(map, "$ref")) {
    report(
      map.span,
      faults.limitExceeded("The number of parts in a schema with references", limits.nesting * 10),
    );
    return ANY;
  }
  const names = typeNames(map, report);
  if (walk.enforced) checkKeywords(map, names, walk);
  const base = lowerStructure(map, names, walk);
  const type = withNotes(
    base.type,
    readDescription(valueAt(map, "description"), report),
    readText(valueAt(map, "title"), "A title", report),
  );
  // What the model does not hold, such as `format`, still belongs in an output schema.
  const kept = [...map.entries].filter(
    ([key]) => !SUPPORTED.includes(key) || [...BOUND_KEYS, "default", "examples"].includes(key),
  );
  type.written = {
    ...base.type.written,
    ...Object.fromEntries(kept.map(([key, { value }]) => [key, toJson(value)])),
  };
  if (names.includes("object") && !map.entries.has("additionalProperties"))
    type.written["additionalProperties"] = undefined;
  const fallback = valueAt(map, "default") ?? base.default;
  if (fallback) walk.defaults.set(type, fallback);
  walk.references.set(map, { type, default: fallback });
  return type;
}
