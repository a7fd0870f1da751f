import type { Fault, Fix, Span } from "../../diagnostics/diagnostic.js";
import type { Context } from "../context.js";
import type { Binding, CheckedPrompt, Reference } from "../model/checked-prompt.js";
import type { Output } from "../model/prompt.js";
import type { Step } from "../model/step.js";
import type { Block, Located, PartialCall, Program } from "../syntax/ast.js";
import { blockParameterSpans, unwrapped } from "../syntax/places.js";
import type { Template } from "../syntax/template.js";
import { actualType, type Narrowing, type Value } from "./value.js";

/** A partial that is `broken` has been reported. */
export type PartialFile = Template | "broken" | undefined;

export interface Findings {
  references: Reference[];
  /** Each run of statements, with the scope that it was checked in. */
  scopes: [Program, Scope][];
}

/** What a body needs of its prompt's frontmatter, and of other prompts. */
export interface PromptContext extends Context {
  scopes: readonly string[];
  output: Output | undefined;
  /** Checks the prompt that the tag at `span` includes, and reports there what keeps it from being used. */
  checkInner(path: string, span: Span): CheckedPrompt | undefined;
}

/** What holds for a whole pass over a prompt's body. */
export interface Walk extends PromptContext {
  root: Value;
  /** The pass that only gathers usage, with every argument of type `any`. */
  inferring: boolean;
  partialFiles: Map<PartialCall, PartialFile>;
  /** What is kept for later readers. The pass that infers keeps nothing. */
  findings: Findings | undefined;
  /** The edit that would declare an argument, if there is one. */
  declarationFix(name: string): Fix<Span>[];
  /** A key that no other value has. */
  newKey(): string;
  /** Counts towards the limits on expansion, and aborts past them. */
  countTowardsLimits(scope: Pick<Scope, "template" | "depth">, node: Located, characters?: number): void;
  /** `trim` drops the white space at both ends. */
  check(program: Program | undefined, scope: Scope, trim?: boolean): Step[];
}

/** A piece of template with the scope that it was written in: an inline partial, or a partial block's body. */
export interface Closure {
  program: Program;
  scope: Scope;
  /** Where an inline partial is named. */
  declaration?: Span;
}

export interface LoopData {
  index: Value;
  key: Value;
  last: Value;
}

/** What names mean at one place in a template. */
export interface Scope {
  walk: Walk;
  template: Template;
  context: Value;
  /** What `../`, `../../` and so on refer to. */
  parents: readonly Value[];
  blockParameters: ReadonlyMap<string, { value: Value; binding: Binding }>;
  /** Innermost first. */
  loops: readonly LoopData[];
  narrowing: Narrowing;
  inlinePartials: ReadonlyMap<string, Closure>;
  partialBlock: Closure | undefined;
  /** The partials being expanded, outermost first. */
  includes: readonly { name: string; program: Program }[];
  depth: number;
  /** The block around this place that takes only text. */
  textOnly: "resource" | "trim" | undefined;
  /** Inside a block that is never closed: the scope around it, which the author may take to hold here. */
  beforeUnclosed?: Scope | undefined;
}

export function report({ walk, template }: Scope, node: Located, fault: Fault): void {
  walk.report(template.spanOf(node), fault);
}

/** Notes what a name stands for. */
export function refer({ walk, template }: Scope, name: Located, binding: Binding): void {
  walk.findings?.references.push({ span: unwrapped(template.spanOf(name)), binding });
}

/** Handlebars adds a level for `../` only where the context changes. */
export function enter(scope: Scope, context: Value): Scope {
  const same =
    context.key === undefined ? context.term === scope.context.term : context.key === scope.context.key;
  return same ? scope : { ...scope, context, parents: [scope.context, ...scope.parents] };
}

export function withBlockParameters(scope: Scope, block: Block, values: readonly Value[]): Scope {
  const names = block.program?.blockParams;
  if (!names) return scope;
  const blockParameters = new Map(scope.blockParameters);
  const spans = blockParameterSpans(block, scope.template);
  for (const [index, name] of names.entries()) {
    const [value, declaration = scope.template.spanOf(block)] = [values[index], spans[index]];
    if (!value) continue;
    const binding: Binding = { kind: "block-parameter", name, declaration };
    blockParameters.set(name, { value, binding });
    scope.walk.findings?.references.push({
      span: declaration,
      binding,
      type: actualType(scope.narrowing, value),
    });
  }
  return { ...scope, blockParameters };
}
