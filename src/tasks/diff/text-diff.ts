// What the model will now be told, line by line.
import { structuredPatch } from "diff";
import type { PromptModel } from "../../compiler/model/prompt.js";
import { isScalar, present, type Type } from "../../compiler/types/type.js";
import type { CompiledPrompt, Library } from "../../workspace/library/library.js";
import { loadPrompts } from "../../workspace/load/prompts.js";
import { reasonOf } from "../../workspace/usage-error.js";
import { formatMessages } from "../render/format-messages.js";

export interface TextDiff {
  /** Such as `example "retry"` or `config`. */
  title: string;
  /** Each starts with `+`, `-`, a space, or `@@` where unchanged lines are left out. */
  lines: string[];
}

/** A prompt at one of the two commits. */
export interface Version {
  library: Library;
  compiled: CompiledPrompt;
  model: PromptModel;
}

/** The metadata that a request to a model takes. */
const REQUEST_KEYS = ["model", "config"];
/** The search takes quadratic time in this. Past it, the whole text is shown as replaced. */
const MOST_CHANGED_LINES = 2000;
const MOST_SAMPLE_DEPTH = 4;
const UNRENDERED = "(It cannot be rendered: ";
const SAMPLE_HINT = "(These were sample values. Give the prompt `examples` to use your own.)\n";

const marked = (mark: string, text: string): string[] =>
  text
    .split("\n")
    .slice(0, -1)
    .map((line) => mark + line);

/** Both texts are empty, or end in a line break. */
function diffOf(title: string, before: string, after: string): TextDiff[] {
  if (before === after) return [];
  const patch = structuredPatch("", "", before, after, "", "", {
    context: 3,
    maxEditLength: MOST_CHANGED_LINES,
  });
  const lines = patch
    ? patch.hunks.flatMap((hunk) => [
        ...(hunk.newStart > 1 ? [`@@ line ${hunk.newStart} @@`] : []),
        ...hunk.lines,
      ])
    : [...marked("-", before), ...marked("+", after)];
  return [{ title, lines }];
}

/** A value of the type, whose text is its own path: `<user.name>`. */
function sampleOf(type: Type, path: string, depth = 0): unknown {
  const [variant] = present(type).variants;
  if (!variant) return null;
  if (isScalar(variant) && variant.kind !== "string") return variant.value ?? variant.bounds?.minimum ?? 1;
  if (variant.kind === "string") return variant.value ?? `<${path}>`;
  if (variant.kind === "any") return `<${path}>`;
  if (variant.kind !== "array" && variant.kind !== "object") return new Date(0);
  const isDeep = depth >= MOST_SAMPLE_DEPTH;
  if (variant.kind === "array")
    return (variant.prefix ?? (isDeep ? [] : [variant.items])).map((item) =>
      sampleOf(item, `${path}[]`, depth + 1),
    );
  const fields = [...variant.fields].filter(([, { optional }]) => !optional && depth < 2 * MOST_SAMPLE_DEPTH);
  return Object.fromEntries(
    fields.map(([name, field]) => [name, sampleOf(field.type, `${path}.${name}`, depth + 1)]),
  );
}

/** The prompt's examples by their titles, or without any, sample values for what has no default. */
function callsOf({ compiled: { examples }, model }: Version): Map<string, object> {
  if (examples.length > 0) return new Map(examples.map(({ name, args }) => [`example "${name}"`, args]));
  const needed = model.signature.arguments.filter((argument) => argument.default === undefined);
  const args = Object.fromEntries(needed.map(({ name, type }) => [name, sampleOf(type, name)]));
  return new Map([["messages", args]]);
}

/** The messages for the first arguments that the prompt takes, or else why it takes none. */
async function render({ library, compiled }: Version, attempts: readonly object[]): Promise<string> {
  let failure: unknown;
  for (const args of attempts) {
    try {
      const [loaded] = await loadPrompts(library, [compiled]);
      return loaded ? formatMessages(await loaded.prompt.render(args)) : "";
    } catch (error) {
      failure = error;
    }
  }
  return `${UNRENDERED}${reasonOf(failure)})\n`;
}

function settingText(version: Version | undefined, key: string): string {
  const value = version?.model.metadata[key];
  return value === undefined ? "" : `${typeof value === "string" ? value : JSON.stringify(value, null, 2)}\n`;
}

/** Both versions get today's arguments where they can, so that only the prompt's own changes show. */
export async function textDiffs(before: Version | undefined, after: Version): Promise<TextDiff[]> {
  const diffs = REQUEST_KEYS.flatMap((key) => diffOf(key, settingText(before, key), settingText(after, key)));
  const oldCalls = before && callsOf(before);
  for (const [title, args] of callsOf(after)) {
    const old = before ? await render(before, [args, oldCalls?.get(title) ?? args]) : "";
    const text = await render(after, [args]);
    // Two failures that are alike would otherwise pass for messages that have not changed.
    if (text === old && text.startsWith(UNRENDERED))
      diffs.push({
        title,
        lines: marked(" ", text + (after.compiled.examples.length > 0 ? "" : SAMPLE_HINT)),
      });
    else diffs.push(...diffOf(title, old, text));
  }
  return diffs;
}
