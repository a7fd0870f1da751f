// Checks a body against its arguments. With none declared, the same walk runs first to gather how names are used.
import { faults } from "../../diagnostics/catalogue.js";
import type { Report } from "../../diagnostics/diagnostic.js";
import { limits } from "../../diagnostics/limits.js";
import { Abort, orAbort } from "../abort.js";
import type { ArgumentUse } from "../model/checked-prompt.js";
import type { Body, Signature } from "../model/prompt.js";
import type { Step } from "../model/step.js";
import type { Variable } from "../model/term.js";
import type { Template } from "../syntax/template.js";
import { ANY, type Field, typeOf, UNDEFINED, union } from "../types/type.js";
import { inferSignature } from "./infer.js";
import type { PromptContext, Walk } from "./scope.js";
import { checkProgram } from "./statements.js";
import { newUsage, type Usage, usesEveryField } from "./usage.js";
import { ROOT_KEY, type Value, variableValue } from "./value.js";

export type BodyContext = PromptContext & Pick<Walk, "findings" | "declarationFix">;

function walkBody(
  template: Template,
  root: Value,
  inferring: boolean,
  context: BodyContext,
): Step[] | undefined {
  let [keys, tags, characters] = [0, 0, 0];
  const walk: Walk = {
    root,
    inferring,
    partialFiles: new Map(),
    newKey: () => `#${keys++}`,
    check: checkProgram,
    countTowardsLimits(scope, node, length = 0) {
      const over =
        (scope.depth > limits.nesting &&
          faults.limitExceeded(
            "The nesting of blocks, partials, else-branches and fields",
            limits.nesting,
          )) ||
        (++tags > limits.expandedTags &&
          faults.limitExceeded("The number of tags, with partials expanded,", limits.expandedTags)) ||
        ((characters += length) > limits.expandedCharacters &&
          faults.limitExceeded(
            "The length of the text, with partials and files expanded,",
            limits.expandedCharacters,
          ));
      if (over) throw new Abort(scope.template.spanOf(node), over);
    },
    ...context,
  };
  return orAbort(context.report, () =>
    checkProgram(
      template.program,
      {
        walk,
        template,
        context: root,
        parents: [],
        blockParameters: new Map(),
        loops: [],
        narrowing: new Map(),
        inlinePartials: new Map(),
        partialBlock: undefined,
        includes: [],
        depth: 0,
        textOnly: undefined,
        beforeUnclosed: undefined,
      },
      true,
    ),
  );
}

const blankUsage = ({ source }: Template): Usage => newUsage({ source, start: 0, end: 0 });

/** Faults are left to the check that follows, which meets them again with the types known. */
export function inferArguments(template: Template, context: PromptContext): Signature {
  const usage = blankUsage(template);
  walkBody(template, { ...variableValue({ hint: "args" }, ROOT_KEY, ANY), usage }, true, {
    ...context,
    report: () => {},
    findings: undefined,
    declarationFix: () => [],
  });
  return inferSignature(usage);
}

export function checkBody(
  template: Template,
  signature: Signature,
  context: BodyContext,
): { body: Body; usage: Usage } | undefined {
  const usage = blankUsage(template);
  const allArguments: Variable = { hint: "args" };
  const variables = new Map<string, Variable>();
  const values = new Map<string, Value>();
  const fields = new Map<string, Field>();
  for (const { name, type, required, default: fallback } of signature.arguments) {
    const variable = { hint: name };
    const optional = !required && fallback === undefined;
    variables.set(name, variable);
    values.set(name, {
      usage: blankUsage(template),
      ...variableValue(variable, `$${JSON.stringify(name)}`, optional ? union(type, UNDEFINED) : type),
    });
    fields.set(name, { type, optional });
  }
  const type = typeOf({ kind: "object", fields, rest: signature.open ? ANY : undefined });
  const steps = walkBody(
    template,
    { usage, overlay: { fields: values }, ...variableValue(allArguments, ROOT_KEY, type, "this") },
    false,
    context,
  );
  // `readField` has noted under `usage` which arguments were read. How each was used is in its own record.
  for (const [name, value] of values)
    if (value.usage && usage.fields.has(name)) usage.fields.set(name, value.usage);
  return steps && { body: { steps, variables, allArguments }, usage };
}

export function argumentUse(name: string, root: Usage): ArgumentUse {
  const own = root.fields.get(name);
  if (usesEveryField(root)) return "steers";
  if (!own) return "unused";
  return own.fields.size === 0 &&
    !own.items &&
    !own.expected &&
    own.uses.size === 1 &&
    own.uses.has("printed")
    ? "printed"
    : "steers";
}

export function reportArgumentUse(
  { arguments: list }: Signature,
  usage: Usage,
  { source }: Template,
  report: Report,
): void {
  if (usesEveryField(usage)) return;
  let inSingleBraces: Set<string | undefined> | undefined;
  for (const { name, span, type } of list) {
    const own = usage.fields.get(name);
    const onlyTested =
      own?.uses.size === 1 && own.uses.has("tested") && own.fields.size === 0 && !own.expected;
    if (!own) {
      inSingleBraces ??= new Set(Array.from(source.text.matchAll(/\{([^{}]*)\}/g), (match) => match[1]));
      report(span, faults.unusedArgument(name, inSingleBraces.has(name)));
    } else if (
      onlyTested &&
      type.variants.every((variant) => variant.kind === "string" && variant.value === undefined)
    )
      report(span, faults.stringOnlyTested(name));
  }
}
