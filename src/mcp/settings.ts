import type { Message } from "../runtime/messages.js";
import type { AnyPrompt } from "../runtime/prompt.js";
import { aBoolean, aFunction, anObject, group, listOf, rule, type Rules } from "../settings/rules.js";
import type { CallContext, Caller } from "./caller.js";
import type { Completer } from "./completion.js";
import { limitRules, type Limits } from "./limits.js";
import type { Resolvers } from "./links.js";

/** An array of prompts, or a record of them such as the generated `prompts`. */
export type Prompts = readonly AnyPrompt[] | Readonly<Record<string, AnyPrompt>>;

/** Whoever starts a server on stdio, or opens the preview page, can read the templates anyway. */
export const LOCAL_USER: Caller = { id: "local", scopes: "all" };

export interface PromptCall extends CallContext {
  prompt: AnyPrompt;
  /** Converted from wire strings. `next` checks them and applies the defaults. */
  args: Readonly<Record<string, unknown>>;
  /** In a completion, the argument being completed. `args` then has only the others that are valid so far. */
  completing?: string | undefined;
  /** Under `serve --skills`, the file being read from this prompt's skill, such as `SKILL.md`. `args` is then empty. */
  skillFile?: string | undefined;
}

/**
 * Runs around every render, completion and read of a skill's file. `next` gives the messages with their links resolved.
 * Only a render has any, so elsewhere `next` does the work and then rejects, which skips the code after it.
 *
 * @example
 * const internalOnly: Middleware = (call, next) => {
 *   if (!call.caller.id.endsWith("@example.com")) throw new PromptRefusal("This server is for staff.");
 *   return next();
 * };
 */
export type Middleware = (
  call: PromptCall,
  next: () => Promise<readonly Message[]>,
) => readonly Message[] | Promise<readonly Message[]>;

/** What `defineServer` and `registerPrompts` both take. */
export interface PromptSettings {
  /** Made with `completer()`. */
  completers?: readonly Completer[] | undefined;
  /** By URI scheme. Each turns a link in a result into an embedded resource. */
  resolvers?: Resolvers | undefined;
  /** The first is outermost. */
  middleware?: readonly Middleware[] | undefined;
  limits?: Partial<Limits> | undefined;
  /** Gets a JSON line for each call, with no argument's value. `process.stderr` and a file stream both fit. */
  audit?: { write(line: string): unknown } | undefined;
  /** Sends each result as one message, for clients that use only the first. */
  mergeMessages?: boolean | undefined;
  /**
   * Asks for missing required arguments in a form, where the client can show one.
   * @default true
   */
  forms?: boolean | undefined;
  /**
   * Gets the faults that clients are not told about, with sensitive values removed.
   * @default console.error
   */
  log?: ((text: string) => void) | undefined;
}

export const promptRules: Rules<PromptSettings> = {
  completers: listOf(anObject),
  resolvers: anObject,
  middleware: listOf(aFunction),
  limits: group<Limits>(limitRules),
  audit: rule("an object with a write method", (value) => "write" in Object(value)),
  mergeMessages: aBoolean,
  forms: aBoolean,
  log: aFunction,
};

/** Later lines are indented and control characters dropped, so that quoted input cannot pass for an entry. */
export function logTo({ log = console.error }: PromptSettings, text: string): void {
  const entry = `promptbars: ${text.replace(/[^\P{Cc}\n\t]/gu, "").replaceAll("\n", "\n  ")}`;
  void notify(
    () => log(entry),
    () => console.error(entry),
  );
}

/** Calls a listener of the app's at once. Whether it throws or rejects, that reaches neither the caller nor the process. */
export async function notify(listener: () => unknown, onError: (error: unknown) => void): Promise<void> {
  try {
    await listener();
  } catch (error) {
    onError(error);
  }
}
