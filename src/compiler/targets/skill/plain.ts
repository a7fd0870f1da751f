// A body that only prints its arguments, as text with gaps.
import { posix } from "node:path";
import type { ContentBlock, Role } from "../../../runtime/messages.js";
import { isRecord } from "../../../runtime/schema.js";
import type { Reference } from "../../model/checked-prompt.js";
import type { PromptModel } from "../../model/prompt.js";
import type { Step } from "../../model/step.js";
import type { Term } from "../../model/term.js";
import { isNullish, isScalar } from "../../types/type.js";
import { APPENDED_LABEL } from "./hosts.js";
import { describeBlock, joinMessages } from "./messages.js";

/** Text, or the place of an argument's value. */
export type Piece = string | { argument: string };

export interface PlainBody {
  pieces: Piece[];
  /** Images and other binary files, as base64 by their path in the skill. */
  assets: Map<string, string>;
}

const isBlock = (value: unknown): value is ContentBlock => isRecord(value) && "type" in value;

/** With no empty text, and no two texts side by side. */
export function merged<Gap extends object>(pieces: readonly (string | Gap)[]): (string | Gap)[] {
  const result: (string | Gap)[] = [];
  for (const piece of pieces) {
    const last = result.at(-1);
    if (typeof piece === "string" && typeof last === "string") result[result.length - 1] = last + piece;
    else if (piece !== "") result.push(piece);
  }
  return result;
}

function indented(pieces: readonly Piece[], indent: string): Piece[] {
  const last = pieces.length - 1;
  const lines = pieces.map((piece, index) =>
    typeof piece === "string" ? piece.replace(index === last ? /\n(?!$)/g : /\n/g, `\n${indent}`) : piece,
  );
  return pieces.length > 0 ? [indent, ...lines] : [];
}

/**
 * Gives nothing where the body has logic.
 * The host itself adds the argument `appended` to the instructions, so a block that only does that is left out.
 */
export function plainBody(
  { body }: PromptModel,
  references: readonly Reference[],
  appended: string | undefined,
): PlainBody | undefined {
  const names = new Map(Array.from(body.variables, ([name, variable]) => [variable, name]));
  const assets = new Map<string, string>();
  const messages: { role: Role; pieces: Piece[] }[] = [];
  let current: (typeof messages)[number] = { role: "user", pieces: [] };
  const start = (role = current.role): void => {
    if (current.pieces.some((piece) => typeof piece !== "string" || /\S/.test(piece))) messages.push(current);
    current = { role, pieces: [] };
  };

  function pieceOf(term: Term): Piece | undefined {
    if (term.kind === "literal") return typeof term.value === "string" ? term.value : undefined;
    const isPlain =
      term.kind === "text" &&
      term.value.type.variants.every((variant) => isScalar(variant) || isNullish(variant));
    const value = isPlain ? term.value.term : term;
    const argument = value.kind === "variable" ? names.get(value.variable) : undefined;
    return argument === undefined ? undefined : { argument };
  }

  function isAppended(term: Term): boolean {
    const piece = pieceOf(term);
    return typeof piece === "object" && piece.argument === appended;
  }

  function saveAsset(data: string, { span }: Step): string {
    const file = references.find(
      (found) =>
        found.binding.kind === "file" && found.span.source === span.source && found.span.start >= span.start,
    );
    const name = posix.basename(file?.binding.name.replaceAll("\\", "/") ?? "attachment");
    let path = `assets/${name}`;
    for (let count = 2; (assets.get(path) ?? data) !== data; count++) path = `assets/${count}-${name}`;
    assets.set(path, data);
    return `\`${path}\` in this skill's folder`;
  }

  function add(step: Step): boolean {
    switch (step.kind) {
      case "text":
      case "print": {
        const piece = step.kind === "text" ? step.text : pieceOf(step.value);
        if (piece !== undefined) current.pieces.push(piece);
        return piece !== undefined;
      }
      case "role":
        start(step.role);
        return true;
      // The agent has its conversation already.
      case "history":
        start("user");
        return true;
      case "attach": {
        if (step.content.kind !== "literal" || !isBlock(step.content.value)) return false;
        start();
        current.pieces.push(describeBlock(step.content.value, (data) => saveAsset(data, step)));
        start();
        return true;
      }
      case "include": {
        const [message, from] = [current, current.pieces.length];
        if (!step.body.every(add)) return false;
        if (step.indent) message.pieces.push(...indented(merged(message.pieces.splice(from)), step.indent));
        return step.indent === "" || message === current;
      }
      case "if": {
        const [label, value, ...others] = step.whenTrue;
        return (
          step.test.kind === "truthy" &&
          isAppended(step.test.value.term) &&
          label?.kind === "text" &&
          label.text.trim() === APPENDED_LABEL &&
          value?.kind === "print" &&
          isAppended(value.value) &&
          others.length + step.whenFalse.length === 0
        );
      }
      default:
        return false;
    }
  }

  if (!body.steps.every(add)) return undefined;
  start();
  return { pieces: merged(joinMessages(messages)), assets };
}
