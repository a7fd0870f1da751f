// The checker: a file in, a CheckedPrompt out. It parses, reads the declarations, and holds the body against them.
import { posix } from "node:path";
import { faults } from "../../diagnostics/catalogue.js";
import { inFile, isError, type Report, type Span } from "../../diagnostics/diagnostic.js";
import { limits } from "../../diagnostics/limits.js";
import { locate } from "../../diagnostics/locate.js";
import { readExamples } from "../declare/examples.js";
import { checkPartialFrontmatter, readFrontmatter, withDefaults } from "../declare/frontmatter.js";
import { templateSignature } from "../declare/template-signature.js";
import type { Host, Layout } from "../host.js";
import type { CheckedPrompt } from "../model/checked-prompt.js";
import type { Signature } from "../model/prompt.js";
import { someStep, type Step } from "../model/step.js";
import { isPartialPath, moduleNames, nameFromPath } from "../names.js";
import { forgetParsed, parseFile } from "../syntax/file.js";
import { readFault } from "../syntax/source.js";
import type { Template } from "../syntax/template.js";
import { STRING } from "../types/type.js";
import { argumentUse, checkBody, inferArguments, reportArgumentUse } from "./body.js";
import { declarationFix } from "./declaration-fix.js";
import { Nesting } from "./nesting.js";
import { scopesAt } from "./scope-view.js";
import type { Findings, PromptContext } from "./scope.js";
import { usesEveryField } from "./usage.js";

const MOST_DIAGNOSTICS = 200;

/** Faults that no declaration could mend, and so are worth reporting below frontmatter that cannot be read. */
const WHATEVER_THE_TYPES = [
  faults.templateSyntax,
  faults.unknownHelper,
  faults.unknownPartial,
  faults.unknownRole,
].map(({ code }) => code);

/** Ends the check. Each fault costs a search for what was meant, so thousands of them would take long. */
class TooManyErrors extends Error {}

function checkName(name: string, span: Span, report: Report): void {
  const { stem } = moduleNames(name);
  if (!stem) report(span, faults.invalidName(name, "it has no letter or digit"));
  else if (/\p{Cc}/u.test(name)) report(span, faults.invalidName(name, "it holds a control character"));
  else if (Buffer.byteLength(stem) > limits.nameLength)
    report(span, faults.limitExceeded("The length of the prompt's name in bytes", limits.nameLength));
}

function givesOutput(step: Step): boolean {
  return step.kind === "text"
    ? step.text.trim() !== ""
    : ["print", "attach", "resource", "history", "prompt"].includes(step.kind);
}

function checkWithoutFrontmatter(template: Template, findings: Findings, context: PromptContext): void {
  const report: Report = (span, fault) => {
    if (WHATEVER_THE_TYPES.includes(fault.code)) context.report(span, fault);
  };
  checkBody(template, inferArguments(template, context), {
    ...context,
    report,
    findings,
    declarationFix: () => [],
  });
}

/** Fills in `checked` as it goes, so that what was found stays if the check is cut short. */
function checkPrompt(checked: CheckedPrompt, findings: Findings, outer: PromptContext): void {
  const { path, frontmatter, template, diagnostics } = checked;
  const { layout, report } = outer;
  const declared = readFrontmatter(frontmatter, outer);
  const context = { ...outer, scopes: declared.info.scopes ?? [], output: declared.output };
  const name = (checked.name = declared.name?.text ?? nameFromPath(posix.relative(layout.templates, path)));
  // A body that is checked against a placeholder gives only false errors, and each costs a search for what was meant.
  if (!template || outer.host.gavePlaceholder()) return;
  const fileStart = { source: template.source, start: 0, end: 0 };
  checkName(name, declared.name?.span ?? fileStart, report);

  let inferred: Signature | undefined;
  const fromUse = (): Signature => (inferred ??= inferArguments(template, context));
  const signature = (checked.signature = withDefaults(
    declared.signature ?? fromUse(),
    declared.defaults,
    report,
  ));
  checked.isInferred = !declared.signature;
  for (const argument of signature.arguments) {
    if (argument.name === "" || argument.name === "__proto__")
      report(argument.span, faults.invalidName(argument.name, "JavaScript cannot pass it"));
  }
  checked.examples = readExamples(declared.examples, signature, report);
  const seenByTemplate = templateSignature(signature);
  const result = checkBody(template, seenByTemplate, {
    findings,
    declarationFix: (missing) =>
      declarationFix(
        fromUse().arguments.find((argument) => argument.name === missing) ?? {
          name: missing,
          type: STRING,
          required: true,
        },
        frontmatter,
      ),
    ...context,
  });
  if (!result) return;
  const { body, usage } = result;
  for (const argument of signature.arguments) {
    const uses = usage.fields.get(argument.name)?.uses;
    if (uses?.has("compared") || uses?.has("key")) argument.isCompared = true;
  }
  checked.usesEveryArgument = usesEveryField(usage);
  for (const argument of signature.arguments)
    checked.argumentUses.set(argument.name, argumentUse(argument.name, usage));

  // After an error, an argument may only seem unused, or the body empty.
  if (diagnostics.some(isError)) return;
  reportArgumentUse(seenByTemplate, usage, template, report);
  const { info, output, metadata } = declared;
  if (someStep(body.steps, givesOutput))
    checked.model = { name, path, info, signature, output, metadata, body, includes: [] };
  else report(fileStart, faults.emptyPrompt());
}

function checkText(
  checked: CheckedPrompt,
  bytes: Uint8Array,
  findings: Findings,
  context: PromptContext,
): void {
  const { frontmatter, template } = parseFile(checked.path, bytes, context.report);
  checked.template = template;
  checked.frontmatter = frontmatter === "broken" ? undefined : frontmatter;
  // A partial's body has the names and types of its callers, and is checked with them.
  if (isPartialPath(checked.path)) checkPartialFrontmatter(checked.frontmatter, context.report);
  else if (frontmatter !== "broken") checkPrompt(checked, findings, context);
  else if (template) checkWithoutFrontmatter(template, findings, context);
}

/** Checks one template. All that it depends on comes through `host`. */
export function checkFile(path: string, host: Host, layout: Layout, nesting = new Nesting()): CheckedPrompt {
  const findings: Findings = { references: [], scopes: [] };
  const checked: CheckedPrompt = {
    path,
    diagnostics: [],
    isInferred: false,
    examples: [],
    argumentUses: new Map(),
    usesEveryArgument: false,
    references: findings.references,
    scopesAt: (file, offset) => scopesAt(findings, file, offset),
  };
  const bytes = host.read(path);
  if ("failure" in bytes) return { ...checked, diagnostics: [inFile(path, readFault(path, bytes))] };

  const counts = { error: 0, warning: 0 };
  const report: Report = (span, fault) => {
    if (counts.error >= MOST_DIAGNOSTICS) throw new TooManyErrors();
    if (++counts[fault.severity] > MOST_DIAGNOSTICS) return;
    const via = span.source.path === path ? {} : { hint: `${fault.hint ?? ""} Included by ${path}.`.trim() };
    checked.diagnostics.push(locate(span, { ...fault, ...via }));
  };
  // A tag is met more than once, and its fault is said once.
  const included = new Map<string, CheckedPrompt | undefined>();
  const checkInner: PromptContext["checkInner"] = (inner, span) => {
    if (!included.has(inner))
      included.set(
        inner,
        nesting.include(inner, span, () => checkFile(inner, host, layout, nesting), report),
      );
    return included.get(inner);
  };
  nesting.enter(checked, () => {
    try {
      checkText(checked, bytes, findings, {
        host,
        layout,
        report,
        scopes: [],
        output: undefined,
        checkInner,
      });
    } catch (error) {
      if (!(error instanceof TooManyErrors)) throw error;
    }
  });
  // Trees take much memory, so they are kept only for a file that is about to be read again.
  if (!isPartialPath(path) && !host.gavePlaceholder()) forgetParsed(bytes);
  for (const inner of included.values()) if (inner?.model) checked.model?.includes.push(inner.model);
  return checked;
}
