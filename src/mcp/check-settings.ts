// A config runs with no type check, and a misspelt or empty setting would leave a guard out unseen.
import { isList, isRecord } from "../runtime/schema.js";
import { nameHint, quote } from "./failure.js";
import type { PromptSettings } from "./settings.js";

/** A `typeof`, or a list of one as in `string[]`, with `|` between choices; or the shape of each key of an object. */
export type Shape = string | { readonly [key: string]: Shape };

export const promptSettingShapes = {
  completers: "object[]",
  resolvers: "object",
  middleware: "function[]",
  limits: "object",
  audit: "object",
  mergeMessages: "boolean",
  forms: "boolean",
  log: "function",
} satisfies Record<keyof PromptSettings, Shape>;

function isOfKind(value: unknown, kind: string): boolean {
  if (!kind.endsWith("[]")) return value !== null && typeof value === kind;
  return isList(value) && Array.from(value).every((item) => isOfKind(item, kind.slice(0, -2)));
}

export function checkSettings(settings: object, shapes: Exclude<Shape, string>, prefix = ""): void {
  const given: [string, unknown][] = Object.entries(settings);
  for (const [key, value] of given) {
    const name = prefix + key;
    const shape = Object.hasOwn(shapes, key) ? shapes[key] : undefined;
    if (!shape)
      throw new TypeError(`${quote(name)} is not a setting (${nameHint(key, Object.keys(shapes))}).`);
    if (value === undefined) continue;
    if (typeof shape !== "string" && isRecord(value)) checkSettings(value, shape, `${name}.`);
    else if (typeof shape !== "string" || !shape.split(" | ").some((kind) => isOfKind(value, kind)))
      throw new TypeError(
        `The setting ${quote(name)} must be of type ${typeof shape === "string" ? shape : "object"}.`,
      );
  }
}
