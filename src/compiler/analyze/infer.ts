// Types for a prompt that declares no arguments, from how its body uses them.
import type { Signature } from "../model/prompt.js";
import { ANY, arrayOf, BOOLEAN, type Field, NUMBER, SCALAR, type Type, typeOf } from "../model/type.js";
import { type Usage, usesEveryField } from "./usage.js";

/** `open` says that an enclosing value is used whole, so that what is not named here must be kept. */
function inferType(usage: Usage | undefined, open: boolean): Type {
  if (!usage) return ANY;
  if (usage.expected) return usage.expected;
  const { uses, fields, items, comparedWith } = usage;
  const keepsAll = open || uses.has("whole");
  const named = [...fields].filter(([name]) => name !== "length");

  if (named.length > 0 || uses.has("keyed")) {
    const rest = named.length === 0 ? inferType(items, keepsAll) : keepsAll || items ? ANY : undefined;
    const known = (named.length === 0 ? [] : [...fields]).map(([name, field]): [string, Field] => [
      name,
      { type: inferType(field, keepsAll), optional: !field.required },
    ]);
    return typeOf({ kind: "object", fields: new Map(known), rest });
  }
  if (items || uses.has("iterated")) return arrayOf(inferType(items, keepsAll));
  if (uses.has("printed")) {
    if (fields.has("length")) return typeOf({ kind: "string" });
    // As a scalar it would arrive over MCP as text, and never equal a number or a flag.
    const kinds = [...new Set(comparedWith.map((value) => typeof value))].join();
    return kinds === "number" ? NUMBER : kinds === "boolean" ? BOOLEAN : SCALAR;
  }
  if (fields.has("length")) return arrayOf(ANY);
  return uses.size === 1 && uses.has("tested") ? BOOLEAN : ANY;
}

export function inferSignature(root: Usage): Signature {
  const open = usesEveryField(root);
  return {
    open,
    arguments: Array.from(root.fields, ([name, usage]) => ({
      name,
      span: usage.span,
      type: inferType(usage, open),
      required: usage.required,
    })),
  };
}
