// A checked body: what the prompt does, in order, with the place that each step comes from.
import type { Span } from "../../diagnostics/diagnostic.js";
import type { Role } from "../../runtime/messages.js";
import type { Term, Test, Typed, Variable } from "./term.js";

export interface Each {
  kind: "each";
  sequence: Typed;
  item: Variable;
  index: Variable;
  /** Set where the sequence is of `[key, item]` pairs. */
  key?: Variable;
  body: Step[];
}

/** Ends the current message. A `role` with `cache` puts a cache breakpoint after the messages that it starts. */
export type Marker =
  | { kind: "role"; role: Role | undefined; cache: boolean }
  /** The role after it is `user`. */
  | { kind: "history" }
  | { kind: "attach"; content: Term }
  | { kind: "resource"; uri: Term; mimeType: Term | undefined; body: Step[] };

/** A call of another prompt. Its text goes into the current message, or else its messages follow that. */
export interface InnerPrompt {
  kind: "prompt";
  name: string;
  path: string;
  arguments: Term;
  isText: boolean;
  /** That prompt's own body. */
  steps: Step[];
}

export type Action =
  | { kind: "text"; text: string }
  /** `value` is a string. */
  | { kind: "print"; value: Term }
  | { kind: "if"; test: Test; whenTrue: Step[]; whenFalse: Step[] }
  | Each
  /** The text of `body`, without white space at its ends. */
  | { kind: "trim"; body: Step[] }
  /** Computes a value once, for the steps that follow. */
  | { kind: "bind"; variable: Variable; value: Typed }
  /** A partial, as checked for this caller. `indent` goes before each of its own lines. */
  | { kind: "include"; name: string; indent: string; body: Step[] }
  | InnerPrompt
  | Marker;

export type Step = Action & { span: Span };

/** The steps directly inside one. */
export function innerSteps(step: Step): Step[] {
  return step.kind === "if" ? [...step.whenTrue, ...step.whenFalse] : "body" in step ? step.body : [];
}

export function someStep(steps: readonly Step[], test: (step: Step) => boolean): boolean {
  return steps.some((step) => test(step) || someStep(innerSteps(step), test));
}

/** As `someStep`, but also through the prompts that these call. */
export function reachesStep(steps: readonly Step[], test: (step: Step) => boolean): boolean {
  return someStep(steps, (step) => test(step) || (step.kind === "prompt" && reachesStep(step.steps, test)));
}

export function hasHistory(steps: readonly Step[]): boolean {
  return reachesStep(steps, ({ kind }) => kind === "history");
}

/** Whether any message is more than text. */
export function hasBlocks(steps: readonly Step[]): boolean {
  return reachesStep(steps, ({ kind }) => kind === "attach" || kind === "resource");
}

/** Whether a body gives one message of text, in any role. */
export function isOneText(steps: readonly Step[]): boolean {
  return !someStep(steps[0]?.kind === "role" ? steps.slice(1) : steps, (step) =>
    step.kind === "prompt" ? !step.isText : isMarker(step),
  );
}

/** Whether the step ends the message that is being written. */
export function isMarker({ kind }: Step): boolean {
  return ["role", "history", "attach", "resource"].includes(kind);
}
