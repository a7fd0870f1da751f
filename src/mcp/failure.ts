import { closest } from "../diagnostics/suggest.js";
import type { PromptArgumentError } from "../runtime/errors.js";
import type { AnyPrompt } from "../runtime/prompt.js";

const INVALID_PARAMS = -32602;
const INTERNAL_ERROR = -32603;

const codes = {
  invalid: INVALID_PARAMS,
  unknown: INVALID_PARAMS,
  forbidden: INVALID_PARAMS,
  refused: INVALID_PARAMS,
  "too-large": INTERNAL_ERROR,
  timeout: INTERNAL_ERROR,
  cancelled: INTERNAL_ERROR,
  failed: INTERNAL_ERROR,
};

export type Outcome = "ok" | keyof typeof codes;

/** A failure whose message is written for the caller. Both SDKs send its `code` as the JSON-RPC error's. */
export class CallFailure extends Error {
  override readonly name = "CallFailure";
  readonly outcome: keyof typeof codes;
  readonly code: number;

  constructor(outcome: keyof typeof codes, message: string) {
    super(message);
    this.outcome = outcome;
    this.code = codes[outcome];
  }
}

/**
 * Refuses a call from a handler, a resolver, a completer or middleware. The caller is told the message, which
 * is not so for any other exception.
 *
 * @example
 * throw new PromptRefusal("The window may be 24h at most.");
 */
export class PromptRefusal extends Error {
  override readonly name = "PromptRefusal";
}

// These two go by name, since the user's code may have loaded another copy of promptbars.

export function isRefusal(error: unknown): error is PromptRefusal {
  return error instanceof Error && error.name === "PromptRefusal";
}

/** Bad arguments to a prompt that this one calls are the handler's fault, not the caller's. */
export function isArgumentError(error: unknown, { name }: AnyPrompt): error is PromptArgumentError {
  return (
    error instanceof Error &&
    error.name === "PromptArgumentError" &&
    "prompt" in error &&
    error.prompt === name
  );
}

const MAX_NAME_LENGTH = 100;
const MAX_NAMES_SHOWN = 20;

/** A name that a client sent may be of any length. */
export function shorten(name: string): string {
  return name.length > MAX_NAME_LENGTH ? `${name.slice(0, MAX_NAME_LENGTH)}…` : name;
}

export function quote(name: string): string {
  return JSON.stringify(shorten(name));
}

/** What would have been right in place of `given`: the nearest name, else the first few. */
export function nameHint(given: string, names: readonly string[]): string {
  const nearest = closest(shorten(given), names);
  if (nearest !== undefined) return `did you mean ${quote(nearest)}?`;
  if (names.length === 0) return "there are none";
  const others = names.length - MAX_NAMES_SHOWN;
  return `expected ${names.slice(0, MAX_NAMES_SHOWN).map(quote).join(", ")}${others > 0 ? ` or one of ${others} more` : ""}`;
}
