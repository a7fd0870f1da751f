// Works out which of the app's properties must change with an argument, or why that cannot be known.
import { ts } from "@ts-morph/common";
import { relativePath } from "../../../workspace/project/project.js";
import { Refusal } from "../refusal.js";
import { callAround, choicesOf, type Flow, isUntyped, membersOf, nodesOf, type Side } from "./flows.js";
import { type AppRename, namesPrompt } from "./sources.js";

function placeOf(node: ts.Node, { project: { root } }: AppRename): string {
  const file = node.getSourceFile();
  return `${relativePath(root, file.fileName)}:${file.getLineAndCharacterOfPosition(node.getStart()).line + 1}`;
}

const declarationsOf = ({ property }: Side): ts.Node[] => property?.declarations ?? [];

const isWritten = (node: ts.Node): boolean =>
  ts.isPropertyAssignment(node) || ts.isShorthandPropertyAssignment(node);

const isLiteral = (type: ts.Type): boolean =>
  ((type.getSymbol()?.flags ?? 0) & ts.SymbolFlags.ObjectLiteral) !== 0;

const isOpen = ({ owner, property }: Side): boolean =>
  !property && (isUntyped(owner) || owner.getStringIndexType() !== undefined);

/** The types of a package that is built from the app's own code. */
const isBuilt = (file: ts.SourceFile): boolean =>
  file.isDeclarationFile && !file.fileName.includes("/node_modules/");

/** The declarations that take the new name: the argument's own, and the keys of the object literals that reach it. */
export class RenamedProperties {
  readonly declarations: Set<ts.Node>;
  /** Types that become the arguments and show no such key, as `{ ...map, tone }` does. Their values may still have it. */
  readonly #carriers = new Set<ts.Symbol>();
  readonly #argument: ts.Node;
  readonly #rename: AppRename;

  constructor(argument: ts.Node, rename: AppRename) {
    this.declarations = new Set([argument]);
    this.#argument = argument;
    this.#rename = rename;
  }

  has(property: ts.Symbol | undefined): boolean {
    return property?.declarations?.some((node) => this.declarations.has(node)) ?? false;
  }

  isCarrier(type: ts.Type): boolean {
    const symbol = type.getSymbol();
    return symbol !== undefined && this.#carriers.has(symbol);
  }

  /** Where all that has been followed so far is declared. */
  reached(): ts.Node[] {
    return [...this.declarations, ...[...this.#carriers].flatMap(({ declarations = [] }) => declarations)];
  }

  /** Where one side of a flow is renamed, so is the other. */
  follow({ node, given, expected }: Flow): void {
    const symbol = given.property || isOpen(given) ? undefined : given.owner.getSymbol();
    if (symbol && (this.has(expected.property) || this.isCarrier(expected.owner))) this.#carriers.add(symbol);
    if (!given.property || !expected.property || !(this.has(given.property) || this.has(expected.property)))
      return;
    for (const side of [given, expected]) {
      // A key of `z.object({ code })` declares the property too, but that literal is a schema and not the value.
      const isValue = isLiteral(side.owner);
      const declarations = declarationsOf(side);
      const fixed = declarations.find((one) => one !== this.#argument && !(isValue && isWritten(one)));
      if (fixed || declarations.length === 0) {
        const { from } = this.#rename;
        const other = fixed ? `the one declared at ${placeOf(fixed, this.#rename)}` : "that of another type";
        this.refuse(
          node,
          `one value has both this "${from}" and ${other}. Pass it as { ${from}: value.${from} } first.`,
        );
      }
      for (const one of declarations) this.declarations.add(one);
    }
  }

  /** For what the types of a flow do not show. Call it once nothing more is followed. */
  refuseIfUnseen({ node, given, expected }: Flow): void {
    const { from, to, prompt } = this.#rename;
    const isCarried = !expected.property && this.isCarrier(expected.owner);
    if (isOpen(given) && (this.has(expected.property) || (isCarried && isLiteral(expected.owner))))
      this.refuse(
        node,
        `the arguments have no known keys, so "${from}" may come from outside. Pass them by name first.`,
      );
    if (isCarried && given.property)
      this.refuse(node, `"${from}" reaches the prompt through a type that does not declare it.`);
    if (to !== from && (isCarried || this.has(expected.property)) && given.owner.getProperty(to))
      this.refuse(node, `the value already has a "${to}", which would become the argument.`);
    const isBuiltArgument = (one: ts.Node): boolean =>
      isBuilt(one.getSourceFile()) &&
      ts.isInterfaceDeclaration(one.parent) &&
      one.parent.name.text === prompt.argumentsType;
    if (declarationsOf(expected).some(isBuiltArgument))
      this.refuse(node, "the prompt comes from a module that TypeScript cannot trace to the generated code.");
    const call = given.property && isOpen(expected) ? callAround(node) : undefined;
    if (!call || call.expression.getText().startsWith("console.")) return;
    if (this.has(given.property)) {
      if (!declarationsOf(given).includes(this.#argument))
        this.refuse(
          node,
          `the object with "${from}" also goes to code that does not say which keys it reads.`,
        );
      return;
    }
    const isAnyPrompt = /\.(?:render|text)$/.test(call.expression.getText()) && call.arguments?.[0] === node;
    if (
      (isAnyPrompt && (expected.owner.flags & ts.TypeFlags.Unknown) !== 0) ||
      namesPrompt(call.getText(), prompt)
    )
      this.refuse(node, `"${from}" is passed to a call that has no types, and may be this prompt's.`);
  }

  /** An import of the prompt from a built package, or through an alias that only a bundler knows, hides its calls. */
  refuseHiddenImports(file: ts.SourceFile, checker: ts.TypeChecker): void {
    const { exportName, argumentsType } = this.#rename.prompt;
    for (const node of nodesOf(file)) {
      if (!ts.isImportSpecifier(node) && !ts.isExportSpecifier(node)) continue;
      const name = (node.propertyName ?? node.name).text;
      const alias = [exportName, argumentsType].includes(name)
        ? checker.getSymbolAtLocation(node.name)
        : undefined;
      const home = alias && checker.getAliasedSymbol(alias).declarations?.[0]?.getSourceFile();
      if (alias && (!home || isBuilt(home)))
        this.refuse(
          node,
          `${name} is imported from a module that TypeScript cannot trace to the generated code.`,
        );
    }
  }

  /** A call on one of several prompts has one name for all of them. */
  refuseSharedCalls(file: ts.SourceFile, promptType: ts.Type, checker: ts.TypeChecker): void {
    const { from } = this.#rename;
    const nodes = nodesOf(file);
    const typesOf = (node: ts.Node): ts.Type[] => membersOf(checker.getTypeAtLocation(node), checker);
    const isMixed = (choices: readonly ts.Node[]): boolean => {
      const types = choices.flatMap(typesOf);
      return (
        types.includes(promptType) && types.some((type) => type !== promptType && type.getProperty("render"))
      );
    };
    const passesName = (call: ts.CallExpression): boolean =>
      call.arguments.flatMap(typesOf).some((type) => type.getProperty(from));
    const calls = nodes.filter(ts.isCallExpression).filter(passesName);
    const shared = calls.find(({ expression, arguments: list }) =>
      [ts.isPropertyAccessExpression(expression) ? expression.expression : expression, ...list].some((node) =>
        isMixed([node]),
      ),
    );
    // TypeScript takes two prompts with arguments of the same shape for one, so the union may not show at the call.
    const merged = (calls.length > 0 ? nodes : []).find(
      (node) => ts.isExpression(node) && !checker.getContextualType(node) && isMixed(choicesOf(node)),
    );
    const place = shared ?? merged;
    if (place)
      this.refuse(
        place,
        `this prompt is one of several that are called with "${from}". Call each by itself first.`,
      );
  }

  /** Through `call` or `apply`, TypeScript no longer says what the arguments are for. */
  refuseIndirectCalls(file: ts.SourceFile, promptType: ts.Type, checker: ts.TypeChecker): void {
    for (const node of nodesOf(file).filter(ts.isPropertyAccessExpression)) {
      const { name, expression: method } = node;
      if (!["call", "apply"].includes(name.text) || !ts.isPropertyAccessExpression(method)) continue;
      if (membersOf(checker.getTypeAtLocation(method.expression), checker).includes(promptType))
        this.refuse(node, `the prompt is called through .${name.text}(). Call it directly first.`);
    }
  }

  refuse(node: ts.Node, why: string): never {
    throw new Refusal(`At ${placeOf(node, this.#rename)}, ${why}`);
  }
}
