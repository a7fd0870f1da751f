// The edits for each place where the app's code spells a renamed property.
import { ts } from "@ts-morph/common";
import { isIdentifierName } from "../../../compiler/names.js";
import type { Replacement } from "../replace.js";
import { membersOf, nodesOf } from "./flows.js";
import type { RenamedProperties } from "./follow.js";
import type { AppRename } from "./sources.js";

type Name = ts.Identifier | ts.StringLiteralLike;

/** The node whose type a name reads a property of. */
function subjectOf(name: Name): ts.Node | undefined {
  const { parent } = name;
  if (ts.isPropertyAccessExpression(parent)) return parent.name === name ? parent.expression : undefined;
  if (ts.isBindingElement(parent))
    return (parent.propertyName ?? parent.name) === name && !parent.dotDotDotToken
      ? parent.parent
      : undefined;
  if (ts.isIdentifier(name)) return undefined;
  if (ts.isElementAccessExpression(parent)) return parent.expression;
  if (ts.isBinaryExpression(parent) && parent.operatorToken.kind === ts.SyntaxKind.InKeyword)
    return parent.right;
  if (!ts.isLiteralTypeNode(parent)) return undefined;
  // `Args["code"]` and `Omit<Args, "code" | "language">`
  const user = ts.isUnionTypeNode(parent.parent) ? parent.parent.parent : parent.parent;
  if (ts.isIndexedAccessTypeNode(user)) return user.objectType;
  return ts.isTypeReferenceNode(user) || ts.isExpressionWithTypeArguments(user)
    ? user.typeArguments?.[0]
    : undefined;
}

function replacementOf(name: Name, { from, to }: AppRename): Replacement {
  const { parent } = name;
  const [start, end] = [name.getStart(), name.getEnd()];
  if (!ts.isIdentifier(name)) return { start: start + 1, end: end - 1, text: to };
  const key = isIdentifierName(to) ? to : JSON.stringify(to);
  if (ts.isPropertyAccessExpression(parent) && key !== to)
    return { start: parent.questionDotToken ? start : parent.expression.getEnd(), end, text: `[${key}]` };
  // The variable of `{ code }` keeps its name.
  const isShorthand =
    ts.isShorthandPropertyAssignment(parent) || (ts.isBindingElement(parent) && !parent.propertyName);
  return { start, end, text: isShorthand ? `${key}: ${from}` : key };
}

/** `promptType` is that of the prompt itself, for calls such as `completer(prompt, "code", …)`. */
export function replacementsIn(
  file: ts.SourceFile,
  renamed: RenamedProperties,
  promptType: ts.Type,
  checker: ts.TypeChecker,
  rename: AppRename,
): Replacement[] {
  const { from } = rename;
  function isRenamed(name: Name): boolean {
    const { parent } = name;
    if (renamed.declarations.has(parent)) return "name" in parent && parent.name === name;
    if (ts.isCallExpression(parent) && !ts.isIdentifier(name)) {
      const previous = parent.arguments[parent.arguments.indexOf(name) - 1];
      const expected = checker.getContextualType(name);
      const isKey = expected !== undefined && (expected.isUnion() || expected.isStringLiteral());
      return isKey && previous !== undefined && checker.getTypeAtLocation(previous) === promptType;
    }
    const subject = subjectOf(name);
    const members = subject ? membersOf(checker.getTypeAtLocation(subject), checker) : [];
    // JavaScript lets `args.code = value` add a key to a literal.
    const isAdded = members.some((member) => renamed.isCarrier(member) && !member.getProperty(from));
    if (isAdded && ts.isBinaryExpression(parent.parent) && parent.parent.left === parent)
      renamed.refuse(name, `"${from}" is added to an object that does not declare it.`);
    const outcomes = new Set(
      members
        .flatMap((member) => checker.getPropertyOfType(member, from) ?? [])
        .map((one) => renamed.has(one)),
    );
    if (outcomes.size > 1)
      renamed.refuse(name, `"${from}" is read from a union with another type that has it too.`);
    return outcomes.has(true);
  }
  return nodesOf(file)
    .filter((node) => ts.isIdentifier(node) || ts.isStringLiteralLike(node))
    .filter((name) => name.text === from && isRenamed(name))
    .map((name) => replacementOf(name, rename));
}
