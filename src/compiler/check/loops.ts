import { faults } from "../../diagnostics/catalogue.js";
import type { Span } from "../../diagnostics/diagnostic.js";
import { type Each, hasHistory, type Step } from "../model/step.js";
import {
  ANY,
  BOOLEAN,
  describeType,
  entryType,
  filter,
  has,
  INTEGER,
  isAny,
  isScalar,
  itemType,
  present,
  STRING,
  type Type,
  union,
} from "../types/type.js";
import { singular } from "../names.js";
import type { Block } from "../syntax/ast.js";
import { branch } from "./branch.js";
import { checkBrokenBlock } from "./recovery.js";
import { truthiness } from "./conditions.js";
import { actualItems, declaredOnly, withDistinctParts } from "./fields.js";
import { enter, report, type Scope, withBlockParameters } from "./scope.js";
import { itemUsage } from "./usage.js";
import { bind, type Condition, recordUse, typed, typeIn, type Value, variableValue } from "./value.js";

interface Sequence {
  value: Value;
  items: Type;
  /** Set where the sequence is of `[key, item]` pairs. */
  keys?: Type;
}

/** Anything but a plain list is first turned into a list of pairs. */
function sequenceOf(value: Value, span: Span, scope: Scope, steps: Step[]): Sequence {
  const type = present(typeIn(scope.narrowing, value));
  const lists = type.variants.filter((variant) => variant.kind === "array");
  if (lists.length === type.variants.length) {
    const term = withDistinctParts(value, scope.narrowing);
    const list =
      term === value.term ? value : { term, type: typeIn(scope.narrowing, value), label: value.label };
    return {
      value: bind(list, "items", scope.walk.newKey(), span, steps),
      items: union(...lists.map(itemType)),
    };
  }

  const only = type.variants.length === 1 ? type.variants[0] : undefined;
  const items = only?.kind === "object" ? filter(entryType(only), ({ kind }) => kind !== "undefined") : ANY;
  const isTyped = only?.kind === "object" && items.variants.length > 0 && items.variants[0]?.kind !== "any";
  const source = (isTyped && only.rest ? withDistinctParts : declaredOnly)(value, scope.narrowing);
  const pairs: Value = {
    term: { kind: "entries", owner: source, typed: isTyped },
    type: { variants: [{ kind: "array", items: ANY }] },
    label: value.label,
  };
  return {
    value: bind(pairs, "pairs", scope.walk.newKey(), span, steps),
    items: isTyped ? items : ANY,
    keys: isTyped ? STRING : union(STRING, INTEGER),
  };
}

/** `#each`, and a section over a list. */
export function checkLoop(given: Value, node: Block, scope: Scope): Step[] {
  const { walk, narrowing } = scope;
  const type = present(typeIn(narrowing, given));
  const otherwise = (within: Scope): Step[] => walk.check(node.inverse, within);
  if (
    type.variants.length === 0 ||
    (given.term.kind === "literal" && given.term.value == null && !given.invalid)
  )
    return otherwise(scope);
  if (
    type.variants.some(isScalar) ||
    has(type, "date") ||
    (given.actual && present(given.actual).variants.every(isScalar))
  ) {
    report(
      scope,
      node.params[0] ?? node.path,
      faults.notIterable(
        given.label,
        describeType(filter(given.actual ?? type, (part) => isScalar(part) || part.kind === "date")),
      ),
    );
    return checkBrokenBlock(node, scope);
  }
  recordUse(given, "iterated", narrowing, !node.inverse);

  const steps: Step[] = [];
  const span = scope.template.spanOf(node);
  const { value, items, keys } = sequenceOf(given, span, scope, steps);
  const loop = (within: Scope): Step[] => {
    const [itemName = singular(given.label), keyName] = node.program?.blockParams ?? [];
    const step: Each & Step = {
      kind: "each",
      span,
      sequence: typed(within.narrowing, value),
      item: { hint: itemName },
      index: { hint: (keys ? undefined : keyName) ?? "index" },
      ...(keys ? { key: { hint: keyName ?? "key" } } : {}),
      body: [],
    };
    const item: Value = {
      actual: isAny(items) ? actualItems(given, narrowing) : undefined,
      usage: itemUsage(given.usage, span),
      invalid: given.invalid === true,
      ...variableValue(step.item, walk.newKey(), items, `an item of ${given.label}`),
    };
    const index = variableValue(step.index, walk.newKey(), INTEGER);
    const key = step.key && keys ? variableValue(step.key, walk.newKey(), keys) : index;
    const last: Value = {
      term: { kind: "is-last", index: step.index, sequence: step.sequence },
      type: BOOLEAN,
      label: "@last",
    };
    // While inferring, a use of `@key` is what tells a map from a list.
    const loopData = {
      index,
      last,
      get key(): Value {
        given.usage?.uses.add("keyed");
        return key;
      },
    };
    const inner = withBlockParameters({ ...enter(within, item), loops: [loopData, ...within.loops] }, node, [
      item,
      key,
    ]);
    step.body = walk.check(node.program, inner);
    return [step];
  };
  const hasItems = (): Condition => truthiness({ ...value, usage: undefined }, narrowing);
  if (node.inverse) return [...steps, ...branch(hasItems(), span, scope, loop, otherwise)];
  const body = loop(scope);
  // An empty list is a way that leaves the history out.
  return [...steps, ...(hasHistory(body) ? branch(hasItems(), span, scope, () => body, otherwise) : body)];
}
