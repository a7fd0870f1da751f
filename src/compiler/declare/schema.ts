// Picoschema and JSON Schema mix freely, so each map is told apart on its own.
import { faults } from "../../diagnostics/catalogue.js";
import type { Fault, Span } from "../../diagnostics/diagnostic.js";
import { isRecord } from "../../runtime/schema.js";
import type { Context } from "../context.js";
import { ANY, type Type, typeOf, withNotes } from "../types/type.js";
import { holdsValidator } from "../types/validators.js";
import { toJson, type Yaml, type YamlMap } from "../syntax/yaml.js";
import { exactOutput } from "./exact-output.js";
import { COMBINERS, isKeyword, lowerJsonSchema } from "./json-schema.js";
import { BUILT_IN_TYPES, elementName, namedType, splitDescription } from "./named-type.js";
import { lowerPicoschema } from "./picoschema.js";
import { readDescription, valueAt } from "./read.js";
import type { SchemaWalk } from "./schema-walk.js";

function isPicoschemaType(node: Yaml): boolean {
  return node.kind === "scalar" && BUILT_IN_TYPES.has(elementName(splitDescription(node.text)[0]));
}

/** `type: string` beside `name: string` is a field called "type"; beside `minLength: 1` it is JSON Schema. */
function isJsonSchema(map: YamlMap, mustBeObject: boolean): boolean {
  const type = valueAt(map, "type");
  const isList = (key: string): boolean => valueAt(map, key)?.kind === "list";
  if (
    ["type", "enum", "anyOf", "oneOf", "allOf", "required"].some(isList) ||
    map.entries.has("$ref") ||
    map.entries.has("$schema")
  )
    return true;
  const others = [...map.entries].filter(([key]) => key !== "type");
  const onlyKeywords = others.every(([key]) => isKeyword(key));
  const hasProperties = valueAt(map, "properties")?.kind === "map";
  if (type?.kind !== "scalar")
    return (
      !type &&
      onlyKeywords &&
      (hasProperties || others.some(([key, { value }]) => key === "const" && !isPicoschemaType(value)))
    );
  if (
    type.text === "object"
      ? hasProperties
      : type.text === "array" && map.entries.has("items") && !mustBeObject
  )
    return true;
  if (!BUILT_IN_TYPES.has(type.text) || (mustBeObject && type.text !== "object")) return false;
  // A number or a flag is never a field's type, so beside one an unknown key is a misspelt keyword.
  if (others.some(([, { value }]) => value.kind === "scalar" && typeof value.value !== "string")) return true;
  return onlyKeywords && !(others.length > 0 && others.every(([, { value }]) => isPicoschemaType(value)));
}

function someMap(node: Yaml, test: (map: YamlMap) => boolean): boolean {
  if (node.kind !== "map") return node.kind === "list" && node.items.some((item) => someMap(item, test));
  return test(node) || [...node.entries.values()].some(({ value }) => someMap(value, test));
}

const combines = (node: Yaml): boolean =>
  someMap(node, ({ entries }) => COMBINERS.some((key) => entries.has(key)));

const hasReference = (node: Yaml): boolean => someMap(node, ({ entries }) => entries.has("$ref"));

export interface LoweredSchema {
  type: Type;
  /** The `default` keywords that were met, by the type that each belongs to. */
  defaults: Map<Type, Yaml>;
}

/** The schema of an `argument` must be enforceable, and that of a `signature` an object as well. An `output` one may say anything. */
export function lowerSchema(
  root: Yaml,
  purpose: "argument" | "signature" | "output",
  context: Context,
): LoweredSchema {
  // How many parts so far were Picoschema or a type's name.
  let notJson = 0;
  const losses: [Span, Fault][] = [];
  // Above zero where a part has no fixed place in the value, so that a Standard Schema could not be run on it.
  let unfixedDepth = Number(hasReference(root));
  const walk: SchemaWalk = {
    root,
    report: context.report,
    enforced: purpose !== "output",
    defaults: new Map(),
    references: new Map(),
    lower(node, expect) {
      if (node.kind === "map") {
        const isJson =
          (expect === "json" &&
            [...node.entries.keys(), ...(node.entries.size === 0 ? ["type"] : [])].some(isKeyword)) ||
          isJsonSchema(node, expect === "object");
        const before = notJson;
        notJson += Number(!isJson);
        if (!isJson) return lowerPicoschema(node, walk);
        const isUnfixed = ["anyOf", "oneOf", "prefixItems", "items"].some(
          (key) => valueAt(node, key)?.kind === "list",
        );
        unfixedDepth += Number(isUnfixed);
        const type = lowerJsonSchema(node, walk);
        unfixedDepth -= Number(isUnfixed);
        if (walk.enforced) return type;
        const standsAlone = notJson === before && (node === root || !hasReference(node));
        return exactOutput(type, node, standsAlone, (...loss) => losses.push(loss));
      }
      if (node.kind === "list" || node.text === "") {
        context.report(
          node.span,
          faults.invalidFrontmatter(
            "A type is expected here.",
            "Write `name: string`, `name(array): string` for a list, or `name(enum): [a, b]` for a choice.",
          ),
        );
        return ANY;
      }
      if (expect === "json" && typeof node.value === "boolean") return node.value ? ANY : typeOf();
      // `readOutput` can write a built-in type as JSON Schema.
      if (expect !== "json" || !isPicoschemaType(node)) notJson++;
      const [name, description] = splitDescription(node.text);
      if (description) readDescription(node, context.report);
      const type = namedType(name, node.span, context);
      if (unfixedDepth === 0 || !holdsValidator(type)) return withNotes(type, description);
      context.report(
        node.span,
        faults.unenforcedConstraint(
          name,
          "A schema of your own cannot stand in a choice, a tuple or a schema with references. Write that part with its library too.",
        ),
      );
      return ANY;
    },
  };
  const type = walk.lower(root, purpose === "signature" ? "object" : undefined);
  const whole = purpose === "output" && notJson === 0 && combines(root) && toJson(root);
  if (isRecord(whole)) return { type: { ...type, exact: whole }, defaults: walk.defaults };
  for (const loss of losses) context.report(...loss);
  return { type, defaults: walk.defaults };
}
