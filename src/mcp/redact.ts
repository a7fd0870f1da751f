import { expandUri } from "../runtime/helpers/uri.js";
import type { AnyPrompt } from "../runtime/prompt.js";
import type { WireArguments } from "./arguments.js";
import { decodeValue, wireType } from "./wire-value.js";

const REDACTED = "[sensitive]";
const MAX_SECRETS = 1000;

/** Removes the values of sensitive arguments from the text of an exception, which may quote anything. */
export function redact(text: string, prompt: AnyPrompt, wire: WireArguments): string {
  const given = new Map(Object.entries(wire));
  const secrets = prompt.arguments
    .filter(({ sensitive }) => sensitive)
    .flatMap((argument) => {
      const sent = given.get(argument.name) ?? "";
      return leavesOf([sent, decodeValue(sent, wireType(argument)), argument.default]);
    })
    .filter((secret) => secret !== "");
  // Searching for each of a huge list would hold up other callers.
  if (secrets.length > MAX_SECRETS) return REDACTED;
  const spellings = new Set(
    secrets.flatMap((secret) => (secret.length > text.length ? [] : spellingsOf(secret))),
  );
  // Marked first and replaced last, so that a short secret is not found again inside the replacement.
  return [...spellings]
    .sort((a, b) => b.length - a.length)
    .reduce((rest, secret) => rest.replaceAll(secret, "\0"), text)
    .replaceAll("\0", REDACTED);
}

function spellingsOf(secret: string): string[] {
  // The two `encode` functions throw on a lone surrogate.
  const whole = secret.replace(/\p{Cs}/gu, "\ufffd");
  return [
    secret,
    JSON.stringify(secret).slice(1, -1),
    expandUri("{secret}", { secret }),
    expandUri("{+secret}", { secret }),
    encodeURIComponent(whole),
    encodeURI(whole),
    new URLSearchParams({ "": secret }).toString().slice(1),
  ];
}

/** A loop, because a caller's JSON may be nested deeper than the stack. */
function leavesOf(root: unknown): string[] {
  const leaves: string[] = [];
  const pending = [root];
  for (const value of pending) {
    if (typeof value === "string" || typeof value === "number") leaves.push(String(value));
    else if (typeof value === "object" && value !== null)
      for (const item of Object.values(value)) pending.push(item);
  }
  return leaves;
}
