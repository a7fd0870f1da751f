import { faults } from "../../diagnostics/catalogue.js";
import type { Report, Span } from "../../diagnostics/diagnostic.js";
import { limits } from "../../diagnostics/limits.js";
import type { Context } from "../context.js";
import { outlineOf } from "../types/measure.js";
import type { ArgumentModel, Signature } from "../model/prompt.js";
import {
  ANY,
  BOOLEAN,
  mayBeAbsent,
  present,
  STRING,
  type Type,
  typeOf,
  withNotes,
  withoutNull,
} from "../types/type.js";
import { isOnlySchema } from "../types/validators.js";
import type { Yaml, YamlMap } from "../syntax/yaml.js";
import { BOUND_KEYS, enumType, withBounds } from "./constraints.js";
import { lowerSchema } from "./schema.js";
import {
  allowKeys,
  nameSpan,
  readDescription,
  readFlag,
  readMap,
  readText,
  readTexts,
  valueAt,
} from "./read.js";
import { readValue, valueChecker } from "./values.js";

export const ARGUMENT_KEYS = [
  "name",
  "title",
  "description",
  "required",
  "type",
  "enum",
  "default",
  "suggestions",
  "sensitive",
] as const;

const ENTRY_KEYS = [...ARGUMENT_KEYS, ...BOUND_KEYS, "items", "properties"];

export function withDefault(argument: ArgumentModel, node: Yaml | undefined, report: Report): ArgumentModel {
  const value = node && readValue(node, argument.type, report);
  if (!node) return argument;
  if (value == null) return { ...argument, required: false };
  valueChecker(argument.type, "the default", report, argument)(node, value, argument.name);
  const { type } = argument;
  const filled =
    type.typescript && mayBeAbsent(type)
      ? { ...type, ...present(type), typescript: `NonNullable<${type.typescript}>` }
      : nullAsAbsent(type);
  return { ...argument, type: filled, default: value, required: false, isLeftToSchema: false };
}

/** For an optional argument, `null` means absent and never reaches the template. */
export function nullAsAbsent(type: Type): Type {
  return type.variants.length > 1 && !type.typescript && !type.validator ? withoutNull(type) : type;
}

/** For an argument that a Standard Schema describes. The default that it has is shown, and the schema applies it. */
export function leftToSchema(argument: ArgumentModel): ArgumentModel {
  const fallback = argument.required ? undefined : argument.type.written?.["default"];
  return { ...argument, default: fallback ?? undefined, isLeftToSchema: true, hasSchemaBounds: true };
}

export function reportNestedDefaults(defaults: Map<Type, Yaml>, report: Report): void {
  for (const { span } of defaults.values()) {
    report(
      span,
      faults.unenforcedConstraint(
        "default",
        'A default belongs to a whole argument. For a field, write {{default path "value"}} in the body.',
      ),
    );
  }
}

export function withinSizeLimit(type: Type, span: Span, report: Report): Type {
  if (outlineOf(type).size <= limits.values) return type;
  report(span, faults.limitExceeded("The number of parts in this type", limits.values));
  return ANY;
}

/** An argument with no type is a string, unless its default is an unquoted `true` or `false`. */
export function typeOfDefault(node: Yaml | undefined): Type {
  return node?.kind === "scalar" && typeof node.value === "boolean" ? BOOLEAN : STRING;
}

function typeOfEntry(entry: YamlMap, context: Context): Type {
  const { report } = context;
  const [written, members, fallback] = ["type", "enum", "default"].map((key) => valueAt(entry, key));
  let type = members ? STRING : typeOfDefault(fallback);
  if (written) {
    const lowered = lowerSchema(written, "argument", context);
    reportNestedDefaults(lowered.defaults, report);
    type = withinSizeLimit(lowered.type, written.span, report);
  }
  if (members) {
    const [list] = type.variants;
    const narrowed = (within: Type): Type => ({
      ...enumType(members, within, report),
      validator: within.validator,
    });
    type =
      list?.kind === "array"
        ? { ...typeOf({ ...list, items: narrowed(list.items) }), validator: type.validator }
        : narrowed(type);
  }
  return withBounds(type, entry, report);
}

function readEntry(node: Yaml, context: Context): ArgumentModel | undefined {
  const { report } = context;
  if (node.kind === "scalar" && /^\S+$/.test(node.text) && !node.text.includes(":"))
    return { name: node.text, span: nameSpan(node.span, node.text), type: STRING, required: false };
  const entry = readMap(node, "An argument", report);
  if (!entry) return undefined;
  for (const key of ["items", "properties"]) {
    const place = entry.entries.get(key)?.key;
    if (place)
      report(
        place,
        faults.unknownKey(
          key,
          "an argument",
          'Write `type: "string[]"`, or put the whole schema under `type:`.',
        ),
      );
  }
  allowKeys(entry, ENTRY_KEYS, "an argument", report);
  const nameNode = valueAt(entry, "name");
  if (!nameNode)
    report(
      entry.span,
      faults.invalidFrontmatter("This argument has no name.", "Start its entry with `- name: …`."),
    );
  const name = readText(nameNode, "A name", report);
  if (!nameNode || name === undefined) return undefined;

  const type = typeOfEntry(entry, context);
  const required = readFlag(valueAt(entry, "required"), '"required"', report) ?? false;
  const argument: ArgumentModel = {
    name,
    span: nameSpan(nameNode.span, name),
    type: withNotes(
      required ? type : nullAsAbsent(type),
      readDescription(valueAt(entry, "description"), report),
      readText(valueAt(entry, "title"), "A title", report),
    ),
    required,
    suggestions: readTexts(valueAt(entry, "suggestions"), "the suggestions", report),
    sensitive: readFlag(valueAt(entry, "sensitive"), '"sensitive"', report),
  };
  const addsRules = (): boolean => ["enum", ...BOUND_KEYS].some((key) => entry.entries.has(key));
  return withDefault(
    isOnlySchema(type) && !addsRules() ? leftToSchema(argument) : argument,
    valueAt(entry, "default"),
    report,
  );
}

/** The `arguments` list. */
export function readArgumentList(node: Yaml, context: Context): Signature {
  if (node.kind !== "list")
    context.report(
      node.span,
      faults.invalidFrontmatter('"arguments" must be a list.', "Start each entry with `- name: …`."),
    );
  const byName = new Map<string, ArgumentModel>();
  for (const item of node.kind === "list" ? node.items : []) {
    const argument = readEntry(item, context);
    if (!argument) continue;
    if (byName.has(argument.name))
      context.report(
        argument.span,
        faults.invalidFrontmatter(
          `The argument "${argument.name}" is declared twice.`,
          "Remove one of them.",
        ),
      );
    byName.set(argument.name, argument);
  }
  return { arguments: [...byName.values()], open: false };
}
