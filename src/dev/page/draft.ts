// What was typed lies over an example, so a save keeps it while the other fields follow the file.
import type { WireArguments } from "../../mcp/arguments.js";
import type { FormExample, PromptDetail } from "../api.js";

export interface Draft {
  /** The chosen example's name, or `null` for none. Until there is a choice, the first is used. */
  example?: string | null | undefined;
  typed: ReadonlyMap<string, string>;
}

export const BLANK_DRAFT: Draft = { typed: new Map() };

export function exampleOf({ examples }: PromptDetail, { example }: Draft): FormExample | undefined {
  return example === null ? undefined : (examples.find(({ name }) => name === example) ?? examples[0]);
}

/** A default is left out, for the prompt to apply. */
export function valuesOf(detail: PromptDetail, draft: Draft): ReadonlyMap<string, string> {
  const given = new Map([...Object.entries(exampleOf(detail, draft)?.values ?? {}), ...draft.typed]);
  return new Map(
    detail.fields.flatMap(({ name, control, required }) => {
      // A switch looks off, not empty.
      const value = given.get(name) ?? (control === "switch" && required ? "false" : undefined);
      return value === undefined ? [] : [[name, value]];
    }),
  );
}

export function wireOf(detail: PromptDetail, draft: Draft): WireArguments {
  return Object.fromEntries(valuesOf(detail, draft));
}
