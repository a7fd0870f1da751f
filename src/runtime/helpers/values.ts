// Handlebars' rules for values whose type is not known at build time.
import { isList, isRecord } from "../schema.js";

/** What `#if` takes as true. Unlike in JavaScript, an empty list is false. */
export function isTruthy(value: unknown, includeZero = false): boolean {
  return isList(value) ? value.length > 0 : Boolean(value) || (includeZero && value === 0);
}

export function isEqual(a: unknown, b: unknown): boolean {
  return a === b;
}

export function orDefault<Value, Fallback>(value: Value, fallback: Fallback): NonNullable<Value> | Fallback {
  return value == null || value === "" ? fallback : value;
}

/** Below, at or above zero as `a` is less than, equal to or more than `b`. NaN where they have no order. */
export function compare(a: unknown, b: unknown): number {
  if (typeof a === "string" && typeof b === "string") return a < b ? -1 : Number(a > b);
  return asNumber(a) - asNumber(b);
}

function asNumber(value: unknown): number {
  return typeof value === "number" || (typeof value === "string" && value.trim() !== "")
    ? Number(value)
    : Number.NaN;
}

/** A value's own field, never an inherited one. */
export function lookup<Item>(
  value: readonly Item[] | null | undefined,
  key: number | null | undefined,
): Item | undefined;
export function lookup<Value extends object>(
  value: Value | null | undefined,
  key: unknown,
  fields: true,
): Value[keyof Value] | undefined;
export function lookup(value: unknown, key: unknown): unknown;
export function lookup(value: unknown, key: unknown): unknown {
  if (value == null || (typeof key !== "string" && typeof key !== "number" && typeof key !== "boolean"))
    return undefined;
  return Object.getOwnPropertyDescriptor(value, String(key))?.value;
}

/** What `#each` visits: a list's items by index, or an object's present fields by key. */
export function entries<Value extends object>(
  value: Value | null | undefined,
  fields: true,
): [string, Exclude<Value[keyof Value], undefined>][];
export function entries(value: unknown): [string | number, unknown][];
export function entries(value: unknown): [string | number, unknown][] {
  if (isList(value)) return [...value.entries()];
  return isRecord(value) ? Object.entries(value).filter(([, field]) => field !== undefined) : [];
}
