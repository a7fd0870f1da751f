import type { Step } from "../model/step.js";
import type { Content, Program, Statement } from "../syntax/ast.js";
import { checkBlock, isTrimBlock } from "./blocks.js";
import { evaluateTag } from "./expressions.js";
import { innerPrompt, isInlineText } from "./inner-prompt.js";
import { isMarkerTag, checkMarker } from "./markers.js";
import { checkPartial, withInlinePartials } from "./partials.js";
import { checkBrokenBlock, reportHalfTypedPath } from "./recovery.js";
import type { Scope } from "./scope.js";
import { asText } from "./text.js";

/**
 * Handlebars drops the line break after a block or a partial that stands alone on its line, since their text brings its
 * own. Trimmed text and a prompt's text do not, so they keep the line break, as a value would.
 */
function withOwnLineBreak(node: Statement, previous: Statement | undefined, scope: Scope): Statement {
  if (
    node.type !== "ContentStatement" ||
    !node.rightStripped ||
    !previous ||
    !(isTrimBlock(previous, scope) || innerPrompt(previous, scope))
  )
    return node;
  const { source, start, end } = scope.template.spanOf(node);
  const isStrippedByTilde =
    source.text.endsWith("~}}", start) || (node.value === "" && source.text.startsWith("{{~", end));
  return isStrippedByTilde
    ? node
    : { ...node, value: (/^[ \t]*\n?/.exec(node.original)?.[0] ?? "") + node.value };
}

/** The statements that give output, with the text on both sides of a comment or definition joined. */
function visibleStatements({ body }: Program, scope: Scope): Statement[] {
  const visible: Statement[] = [];
  for (const [index, written] of body.entries()) {
    const node = withOwnLineBreak(written, body[index - 1], scope);
    const previous = visible.at(-1);
    if (node.type === "CommentStatement" || node.type === "Decorator" || node.type === "DecoratorBlock")
      continue;
    if (node.type === "ContentStatement" && previous?.type === "ContentStatement")
      visible[visible.length - 1] = {
        ...previous,
        value: previous.value + node.value,
        loc: { start: previous.loc.start, end: node.loc.end },
      };
    else visible.push(node);
  }
  return visible;
}

function checkContent(node: Content, trimStart: boolean, trimEnd: boolean, { template }: Scope): Step[] {
  const rest = trimStart ? node.value.trimStart() : node.value;
  const text = trimEnd ? rest.trimEnd() : rest;
  return text ? [{ kind: "text", text, span: template.spanOf(node) }] : [];
}

function checkTag(node: Statement, outer: Scope): Step[] {
  const span = outer.template.spanOf(node);
  const isUnclosed = outer.template.unclosed.some(({ start }) => start === span.start);
  const scope = isUnclosed ? { ...outer, beforeUnclosed: outer } : outer;
  if (outer.template.broken.has(span.start) || reportHalfTypedPath(node, scope))
    return node.type === "BlockStatement" ? checkBrokenBlock(node, scope) : [];
  switch (node.type) {
    case "MustacheStatement": {
      if (isMarkerTag(node, scope)) return checkMarker(node, scope);
      const value = asText(evaluateTag(node, scope), node.params.length > 0 ? node : node.path, scope);
      if (value.kind !== "literal") return [{ kind: "print", value, span }];
      scope.walk.countTowardsLimits(scope, node, String(value.value).length);
      return value.value === "" ? [] : [{ kind: "print", value, span }];
    }
    case "BlockStatement":
      return isMarkerTag(node, scope) ? checkMarker(node, scope) : checkBlock(node, scope);
    case "PartialStatement":
    case "PartialBlockStatement":
      return checkPartial(node, scope);
    default:
      return [];
  }
}

function startsMessage(node: Statement, scope: Scope): boolean {
  const inner = innerPrompt(node, scope);
  return inner ? !isInlineText(inner) : isMarkerTag(node, scope);
}

export function checkProgram(program: Program | undefined, outer: Scope, trim = false): Step[] {
  if (!program) return [];
  const scope = withInlinePartials(program, { ...outer, depth: outer.depth + 1 });
  scope.walk.findings?.scopes.push([program, scope]);
  const statements = visibleStatements(program, scope);
  const isEdge = (neighbour: Statement | undefined): boolean =>
    neighbour ? startsMessage(neighbour, scope) : trim;
  const steps: Step[] = [];
  for (const [index, node] of statements.entries()) {
    scope.walk.countTowardsLimits(scope, node, node.type === "ContentStatement" ? node.value.length : 0);
    const added =
      node.type === "ContentStatement"
        ? checkContent(node, isEdge(statements[index - 1]), isEdge(statements[index + 1]), scope)
        : checkTag(node, scope);
    for (const step of added) steps.push(step);
  }
  return steps;
}
