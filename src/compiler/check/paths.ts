import { describeOutput } from "../../answers/describe.js";
import { faults } from "../../diagnostics/catalogue.js";
import type { Fault } from "../../diagnostics/diagnostic.js";
import { closest, didYouMean } from "../../diagnostics/suggest.js";
import type { Binding, Reference } from "../model/checked-prompt.js";
import { isScoped, type Path } from "../syntax/ast.js";
import { partSpans } from "../syntax/places.js";
import { conditionValue, equalsLiteral } from "./conditions.js";
import { fieldBinding, hasField, readField } from "./fields.js";
import { report, type Scope } from "./scope.js";
import { fieldHint, unknownVariable } from "./unknown-name.js";
import { actualType, INVALID, literalValue, type Value } from "./value.js";

export const LOOP_VARIABLES = ["index", "key", "first", "last"];

/** Whether a bare name means a value here, so that it cannot mean a helper or a marker. */
export function isInReach(name: string, scope: Scope): boolean {
  return scope.blockParameters.has(name) || hasField(scope.context, name);
}

function dataVariable(name: string, path: Path, scope: Scope): Value | Fault {
  if (name === "root") return scope.walk.root;
  if (name === "partial-block") return literalValue(scope.partialBlock !== undefined);
  if (name === "output") {
    const { output } = scope.walk;
    return output
      ? { ...literalValue(describeOutput({ ...output.schema })), label: "@output" }
      : faults.unknownVariable(
          "This prompt has no output schema for @output to describe.",
          "Declare one below `output:`, as `schema:`.",
        );
  }
  if (!LOOP_VARIABLES.includes(name)) {
    const near = closest(name, [...LOOP_VARIABLES, "root", "output"], 1);
    return near
      ? faults.unknownVariable(`"@${name}" is not a variable.`, didYouMean(`@${name}`, `@${near}`))
      : faults.contextVariable(name);
  }
  const loop = scope.loops[path.depth];
  if (!loop)
    return faults.unknownVariable(
      `"${path.original}" has no loop to refer to here.`,
      "Use it inside {{#each}}.",
    );
  if (name === "first") return conditionValue(equalsLiteral(loop.index, 0, scope.narrowing), "@first");
  return name === "index" ? loop.index : name === "key" ? loop.key : loop.last;
}

/** The value that a path starts from, and what its first part stands for if that takes it. */
function origin(path: Path, scope: Scope): [Value | Fault, Binding?] {
  const [first = ""] = path.parts;
  if (path.data) return [dataVariable(first, path, scope), { kind: "variable", name: `@${first}` }];
  const parameter = isScoped(path) ? undefined : scope.blockParameters.get(first);
  if (parameter) return [parameter.value, parameter.binding];
  const context = path.depth === 0 ? scope.context : scope.parents[path.depth - 1];
  const hint =
    scope.includes.length > 0
      ? "A partial does not see its caller's outer contexts: pass the value as name=value, or use @root."
      : "Only #each, #with and sections add a level, not #if. Drop a ../.";
  return [context ?? faults.unknownVariable(`"${path.original}" goes above the outermost context.`, hint)];
}

/** Adds each part that resolves to `references`. */
export function followPath(path: Path, scope: Scope, references?: Reference[]): Value | Fault {
  const [start, firstBinding] = origin(path, scope);
  if ("code" in start) return start;
  const { narrowing, template } = scope;
  const whole = template.spanOf(path);
  const spans = partSpans(path, template);
  let value = start;
  for (const [index, name] of path.parts.entries()) {
    const span = spans[index] ?? whole;
    let binding = index === 0 ? firstBinding : undefined;
    if (!binding) {
      scope.walk.countTowardsLimits({ template, depth: index }, path);
      const field = readField(value, name, span, narrowing);
      const owner = (): string => path.original.slice(0, path.original.lastIndexOf(name) - 1);
      if (!field)
        return index === 0
          ? unknownVariable(name, whole.source.text.slice(whole.start, span.end), value, scope)
          : faults.unknownField(name, owner(), fieldHint(name, value, scope));
      binding = fieldBinding(value, name, narrowing);
      value = field;
    }
    if (!value.invalid) references?.push({ span, binding, type: actualType(narrowing, value) });
  }
  return { ...value, label: path.original };
}

export function resolvePath(path: Path, scope: Scope): Value {
  const references = scope.walk.findings?.references;
  let found = followPath(path, scope, references);
  // Where a block is never closed, nobody knows which side of its end a name is on.
  for (let outer = scope.beforeUnclosed; outer && "code" in found; outer = outer.beforeUnclosed) {
    const outside = followPath(path, { ...outer, template: scope.template }, references);
    if (!("code" in outside) || !found.suggestion) found = outside;
  }
  if (!("code" in found)) return found;
  // Until the blocks are mended, only a near miss is surely a fault.
  const isNearMiss = found.suggestion && !/^(?:\.\.\/|@root\.)/.test(found.suggestion.meant);
  if (!scope.template.hasStrayTag || isNearMiss) report(scope, path, found);
  return INVALID;
}
