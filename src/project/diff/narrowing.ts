// Whether a schema still admits all that an older one did.
import { compileCheck } from "../../runtime/check.js";
import {
  alternatives,
  type Bounds,
  describeSchema,
  type Schema,
  type SchemaType,
  typesOf,
} from "../../runtime/schema.js";

const LOWER = ["minimum", "exclusiveMinimum", "minLength", "minItems"] as const;
const UPPER = ["maximum", "exclusiveMaximum", "maxLength", "maxItems"] as const;

function concerns(bound: keyof Bounds, type: SchemaType): boolean {
  return /Length|pattern/.test(bound)
    ? type === "string"
    : bound.endsWith("Items")
      ? type === "array"
      : type === "number" || type === "integer";
}

function tightened(before: Bounds, after: Bounds, type: SchemaType): keyof Bounds | undefined {
  const { minimum = -Infinity, exclusiveMinimum = -Infinity, minLength = 0, minItems = 0 } = before;
  const {
    maximum = Infinity,
    exclusiveMaximum = Infinity,
    maxLength = Infinity,
    maxItems = Infinity,
  } = before;
  const isStricter = {
    minimum: (bound: number) => bound > minimum && bound > exclusiveMinimum,
    exclusiveMinimum: (bound: number) => bound >= minimum && bound > exclusiveMinimum,
    maximum: (bound: number) => bound < maximum && bound < exclusiveMaximum,
    exclusiveMaximum: (bound: number) => bound <= maximum && bound < exclusiveMaximum,
    minLength: (bound: number) => bound > minLength,
    maxLength: (bound: number) => bound < maxLength,
    minItems: (bound: number) => bound > minItems,
    maxItems: (bound: number) => bound < maxItems,
  };
  const keys: (keyof Bounds)[] = [
    ...[...LOWER, ...UPPER].filter((key) => after[key] !== undefined && isStricter[key](after[key])),
    ...(after.pattern !== undefined && after.pattern !== before.pattern ? (["pattern"] as const) : []),
    ...(after.multipleOf !== undefined &&
    !Number.isInteger((before.multipleOf ?? Number.NaN) / after.multipleOf)
      ? (["multipleOf"] as const)
      : []),
  ];
  return keys.find((key) => concerns(key, type));
}

const isAny = (schema: Schema): boolean => !schema.type && !schema.enum;

/** Says how `after` refuses a value that `before` took, or gives nothing. */
export function findNarrowing(before: Schema, after: Schema, name: string): string | undefined {
  const visited = new Map<Schema, Map<Schema, string | undefined>>();

  function compare(old: Schema, next: Schema, path: string): string | undefined {
    const known = visited.get(old) ?? new Map<Schema, string | undefined>();
    visited.set(old, known);
    // A pair met again is part of a cycle, and holds unless something else fails.
    if (!known.has(next)) known.set(next, undefined).set(next, compareBranches(old, next, path));
    return known.get(next);
  }

  function compareBranches(old: Schema, next: Schema, path: string): string | undefined {
    const targets = alternatives(next, after);
    if (targets.some(isAny)) return undefined;
    const changed = `${path} was ${describeSchema(old, before)}, and is now ${describeSchema(next, after)}`;
    for (const branch of alternatives(old, before)) {
      if (isAny(branch)) return changed;
      const values = branch.enum ?? (typesOf(branch).includes("boolean") ? [true, false] : []);
      const lost = values.find((value) =>
        targets.every((target) => compileCheck({ ...target, $defs: after.$defs ?? {} })(value)),
      );
      if (lost !== undefined) return `${path} no longer takes ${JSON.stringify(lost)}`;
      for (const type of branch.enum ? [] : typesOf(branch).filter((other) => other !== "boolean")) {
        const fitting = targets.filter(
          (target) =>
            !target.enum &&
            typesOf(target).some((other) => other === type || (other === "number" && type === "integer")),
        );
        const faults = fitting.map((target) => compareParts(branch, target, type, path));
        if (!faults.includes(undefined)) return faults[0] ?? changed;
      }
    }
    return undefined;
  }

  function compareParts(old: Schema, next: Schema, type: SchemaType, path: string): string | undefined {
    const bound = tightened(old, next, type);
    if (bound) return `${path} has a stricter ${bound}, ${next[bound]}`;
    if (type === "array") {
      const leading = (next.prefixItems ?? []).map((item, index) =>
        compare(old.prefixItems?.[index] ?? old.items ?? {}, item, `${path}[${index}]`),
      );
      return leading.find(Boolean) ?? (next.items && compare(old.items ?? {}, next.items, `${path}[]`));
    }
    if (type !== "object") return undefined;
    const required = next.required?.find((field) => !old.required?.includes(field));
    if (required !== undefined) return `${path}.${required} is now required`;
    for (const [field, schema] of Object.entries(old.properties ?? {})) {
      const target =
        next.properties && Object.hasOwn(next.properties, field)
          ? next.properties[field]
          : next.additionalProperties;
      const fault = target && compare(schema, target, `${path}.${field}`);
      if (fault) return fault;
    }
    return (
      old.additionalProperties &&
      next.additionalProperties &&
      compare(old.additionalProperties, next.additionalProperties, `${path}[key]`)
    );
  }

  return compare(before, after, name);
}
