// Where one object's property stands in for another's. TypeScript's types are structural, so `render(row)` ties
// `row.code` to the argument `code` although neither names the other, and its own rename does not follow that.
import { ts } from "@ts-morph/common";

export interface Side {
  owner: ts.Type;
  /** Absent where the owner has no such property. */
  property: ts.Symbol | undefined;
}

/** At `node`, a value of one type goes where another is expected. */
export interface Flow {
  node: ts.Node;
  given: Side;
  expected: Side;
}

/** How far lists, fields and callbacks are searched for the property. */
const DEPTH = 3;

const EITHER = [ts.SyntaxKind.BarBarToken, ts.SyntaxKind.QuestionQuestionToken];

/** `any`, `unknown` or `object`. */
export const isUntyped = ({ flags }: ts.Type): boolean =>
  (flags & (ts.TypeFlags.Any | ts.TypeFlags.Unknown | ts.TypeFlags.NonPrimitive)) !== 0;

const isObject = (type: ts.Type): type is ts.ObjectType => (type.flags & ts.TypeFlags.Object) !== 0;

const isReference = (type: ts.Type): type is ts.TypeReference =>
  isObject(type) && (type.objectFlags & ts.ObjectFlags.Reference) !== 0;

export function nodesOf(file: ts.SourceFile): ts.Node[] {
  const nodes: ts.Node[] = [];
  const add = (node: ts.Node): void => {
    nodes.push(node);
    node.forEachChild(add);
  };
  add(file);
  return nodes;
}

/** The types that a value may have, without those that have no fields. */
export function membersOf(type: ts.Type, checker: ts.TypeChecker): ts.Type[] {
  const known = type.isTypeParameter() ? (checker.getBaseConstraintOfType(type) ?? type) : type;
  return (known.isUnion() ? known.types : [known]).filter(
    (member) => isObject(member) || member.isIntersection() || isUntyped(member),
  );
}

/** The call that a value is passed to, directly or as the `arguments` of an MCP request. */
export function callAround(node: ts.Node): ts.CallExpression | ts.NewExpression | undefined {
  const { parent } = node;
  if (ts.isPropertyAssignment(parent) && parent.name.getText() === "arguments")
    return callAround(parent.parent);
  return ts.isCallOrNewExpression(parent) && parent.expression !== node ? parent : undefined;
}

/** The values of which an expression gives one, or holds all. */
export function choicesOf(node: ts.Node): readonly ts.Node[] {
  if (ts.isConditionalExpression(node)) return [node.whenTrue, node.whenFalse];
  if (ts.isBinaryExpression(node))
    return EITHER.includes(node.operatorToken.kind) ? [node.left, node.right] : [];
  return ts.isArrayLiteralExpression(node) ? node.elements : [];
}

/** Of several values with one shape, as in `[{ code }, { code }]`, TypeScript keeps the type of only one. */
function mergedType(node: ts.Expression, checker: ts.TypeChecker): ts.Type | undefined {
  const { parent } = node;
  if (ts.isReturnStatement(parent)) {
    const owner = ts.findAncestor(parent, ts.isFunctionLike);
    const result = owner && checker.getSignatureFromDeclaration(owner)?.getReturnType();
    return result && checker.getAwaitedType(result);
  }
  // A list of prompts calls none of them.
  if (!choicesOf(parent).includes(node) || checker.getTypeAtLocation(node).getProperty("render"))
    return undefined;
  const whole = checker.getTypeAtLocation(parent);
  if (!ts.isArrayLiteralExpression(parent)) return whole;
  return checker.isTupleType(whole) ? undefined : whole.getNumberIndexType();
}

/** In a call of `<T extends Args>(args: T)`, what is expected is the value's own type, which no longer shows `Args`. */
function genericParameterType(node: ts.Expression, checker: ts.TypeChecker): ts.Type | undefined {
  const { parent } = node;
  if (!ts.isCallOrNewExpression(parent) || parent.expression === node) return undefined;
  const declaration = checker.getResolvedSignature(parent)?.getDeclaration();
  const isConstrained = declaration?.typeParameters?.some(({ constraint }) => constraint);
  const parameter = isConstrained && declaration?.parameters[parent.arguments?.indexOf(node) ?? -1];
  return parameter ? checker.getTypeAtLocation(parameter) : undefined;
}

function expectedType(node: ts.Expression, checker: ts.TypeChecker): ts.Type | undefined {
  const { parent } = node;
  if (ts.isSpreadAssignment(parent)) return checker.getTypeAtLocation(parent.parent);
  // A pattern only reads the value.
  if (ts.isVariableDeclaration(parent) && !parent.type) return undefined;
  return (
    checker.getContextualType(node) ?? (callAround(node) ? checker.getAnyType() : mergedType(node, checker))
  );
}

/** Those in one file, each side with its property called `name`. */
export function flowsIn(file: ts.SourceFile, name: string, checker: ts.TypeChecker): Flow[] {
  const flows: Flow[] = [];
  const compared = new Map<ts.Type, Set<ts.Type>>();
  const side = (owner: ts.Type): Side => ({ owner, property: checker.getPropertyOfType(owner, name) });
  const isOwnCode = (type: ts.Type): boolean =>
    !type.getSymbol()?.declarations?.[0]?.getSourceFile().fileName.includes("/node_modules/");

  /** The parts of two types that meet when one is assigned to the other. */
  function partsOf(given: ts.Type, expected: ts.Type): [ts.Type | undefined, ts.Type | undefined][] {
    if (isReference(given) && isReference(expected) && given.target === expected.target) {
      const wanted = checker.getTypeArguments(expected);
      return checker.getTypeArguments(given).map((type, index) => [type, wanted[index]]);
    }
    const typeOf = (symbol: ts.Symbol | undefined) => symbol && checker.getTypeOfSymbol(symbol);
    const [[callback], [signature]] = [given.getCallSignatures(), expected.getCallSignatures()];
    if (callback && signature)
      return [
        [callback.getReturnType(), signature.getReturnType()],
        ...callback.parameters.map((parameter, index): [ts.Type | undefined, ts.Type | undefined] => {
          const passed = typeOf(signature.parameters[index]);
          // That `AnyPrompt` may be called with anything is no call yet.
          return [passed && passed.flags & ts.TypeFlags.Unknown ? undefined : passed, typeOf(parameter)];
        }),
      ];
    const fields = isOwnCode(expected) ? expected.getProperties() : [];
    // `Object.values(prompts)` may give prompts of the same shape one type, which calls none of them.
    const entry = expected.getStringIndexType();
    const anyField = entry?.getProperty("render") ? undefined : entry;
    return [
      [given.getNumberIndexType(), expected.getNumberIndexType()],
      ...given.getProperties().map((field): [ts.Type | undefined, ts.Type | undefined] => {
        const wanted = typeOf(fields.find((other) => other.name === field.name)) ?? anyField;
        return [wanted && typeOf(field), wanted];
      }),
    ];
  }

  function compare(node: ts.Node, givenType: ts.Type, expectedType: ts.Type, depth: number): void {
    const seen = compared.get(givenType) ?? new Set();
    if (givenType === expectedType || (depth > 0 && seen.has(expectedType))) return;
    compared.set(givenType, seen.add(expectedType));
    const choices = membersOf(expectedType, checker);
    for (const given of membersOf(givenType, checker)) {
      if (choices.includes(given)) continue;
      const fitting =
        choices.length > 1 ? choices.filter((one) => checker.isTypeAssignableTo(given, one)) : [];
      for (const expected of fitting.length > 0 ? fitting : choices) {
        flows.push({ node, given: side(given), expected: side(expected) });
        if (depth < DEPTH && !isUntyped(given) && !isUntyped(expected))
          for (const [a, b] of partsOf(given, expected)) if (a && b) compare(node, a, b, depth + 1);
      }
    }
  }

  for (const node of nodesOf(file)) {
    if (!ts.isExpression(node) || ts.isLiteralExpression(node)) continue;
    for (const expected of [expectedType(node, checker), genericParameterType(node, checker)])
      if (expected) compare(node, checker.getTypeAtLocation(node), expected, 0);
  }
  return flows;
}
