import { branchTest, kindTest } from "../kinds.js";
import { alternatives, isList, isRecord, type Schema } from "../schema.js";

/** A copy of `value` with only the fields that `schema` declares, so that the rest of a database row stays out. */
export function declared<Value>(value: Value, schema: Schema): Value;
export function declared(value: unknown, schema: Schema): unknown {
  return keep(value, [schema], schema);
}

function keep(value: unknown, schemas: readonly Schema[], root: Schema): unknown {
  if (typeof value !== "object" || value === null) return value;
  const all = schemas.flatMap((schema) => alternatives(schema, root));
  // Tags only choose among branches. Even a lone one says nothing about a value of another kind.
  const branches = all.filter((branch) => (all.length > 1 ? branchTest : kindTest)(branch)(value));
  if (branches.some((branch) => !branch.type && !branch.enum)) return value;
  if (isList(value)) {
    return value.map((item, index) =>
      keep(
        item,
        branches.map((list) => list.prefixItems?.[index] ?? list.items ?? {}),
        root,
      ),
    );
  }
  if (!isRecord(value)) return value;

  // Declared fields may be getters of a class, which Object.keys leaves out.
  const names = new Set([
    ...Object.keys(value),
    ...branches.flatMap(({ properties = {} }) => Object.keys(properties)),
  ]);
  const kept: [string, unknown][] = [];
  for (const name of names) {
    // An object that names no fields at all is any object.
    const fields = branches.flatMap(({ properties, additionalProperties = properties ? [] : {} }) =>
      properties && Object.hasOwn(properties, name) ? (properties[name] ?? []) : additionalProperties,
    );
    const field = fields.length > 0 ? value[name] : undefined;
    if (field !== undefined && typeof field !== "function") kept.push([name, keep(field, fields, root)]);
  }
  return Object.fromEntries(kept);
}
