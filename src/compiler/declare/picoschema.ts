import { faults } from "../../diagnostics/catalogue.js";
import {
  ANY,
  arrayOf,
  NULL,
  NUMBER,
  type ObjectVariant,
  type Type,
  typeOf,
  union,
  withNotes,
} from "../types/type.js";
import type { Yaml, YamlMap } from "../syntax/yaml.js";
import { enumType } from "./constraints.js";
import { nameSpan } from "./read.js";
import type { SchemaWalk } from "./schema-walk.js";

/** `name`, `name?`, `name(array)`, `name?(enum, a description)`. */
const KEY = /^([^()?]*[^()?\s])\s*(?:(\?)\s*)?(?:\(\s*(array|object|enum)\s*(?:,(.*))?\))?$/s;

function fieldType(kind: string | undefined, node: Yaml, walk: SchemaWalk): Type {
  if (kind === "enum") {
    // A caller's `1.10` may be a version, but what a model answers is never printed as written.
    const isNumbers =
      !walk.enforced &&
      node.kind === "list" &&
      node.items.every((item) => item.kind === "scalar" && typeof item.value === "number");
    return enumType(node, isNumbers ? NUMBER : ANY, walk.report);
  }
  if (kind !== "array") return walk.lower(node, kind === "object" ? "object" : undefined);
  // As in Dotprompt, `type: string` alone is the one field of each item.
  return arrayOf(walk.lower(node, node.kind === "map" && node.entries.size === 1 ? "object" : undefined));
}

export function lowerPicoschema(map: YamlMap, walk: SchemaWalk): Type {
  const object: ObjectVariant = { kind: "object", fields: new Map() };
  for (const [key, entry] of map.entries) {
    if (key === "(*)") {
      object.rest = walk.lower(entry.value);
      continue;
    }
    const [, name, mark, kind, description] = KEY.exec(key) ?? [];
    if (name === undefined || object.fields.has(name)) {
      const problem =
        name === undefined ? `"${key}" is not a Picoschema field.` : `The field "${name}" is given twice.`;
      walk.report(
        entry.key,
        faults.invalidFrontmatter(
          problem,
          "A field is `name` or `name?`, then (array), (object) or (enum) if it is one: `tags?(array, a description): string`.",
        ),
      );
      continue;
    }
    const lowered = fieldType(kind, entry.value, walk);
    const type = withNotes(lowered, description?.trim() || undefined);
    if (mark) type.variants = union(type, NULL).variants;
    const fallback = walk.defaults.get(lowered);
    if (fallback && walk.defaults.delete(lowered)) walk.defaults.set(type, fallback);
    object.fields.set(name, { type, optional: mark !== undefined, declaredAt: nameSpan(entry.key, name) });
  }
  return typeOf(object);
}
