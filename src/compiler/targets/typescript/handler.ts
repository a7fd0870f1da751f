import type { Role } from "../../../runtime/messages.js";
import {
  branchesOf,
  type Expression,
  history,
  isMarker,
  reference,
  literal,
  type Marker,
  type Shape,
  someStatement,
  type Statement,
} from "./code.js";
import { hasBlocks } from "../../model/step.js";
import type { PromptModel } from "../../model/prompt.js";
import { childTypes, isAny, someVariant } from "../../types/type.js";
import { type Printer, printExpression } from "./expressions.js";
import { type Identifiers, RUNTIME } from "./identifiers.js";
import { bracketed, propertyName, quote } from "./literals.js";
import { lowerSteps } from "./lower-steps.js";
import { prune } from "./prune.js";
import { type BodyPrinter, textOf, writeStatements } from "./statements.js";
import { typeOnly } from "./type-only.js";

const INDENT = "    ";

function contentOf(
  marker: Extract<Marker, { kind: "attach" | "resource" }>,
  printer: BodyPrinter,
  indent: string,
): Expression {
  if (marker.kind === "attach") return marker.content;
  const { uri, mimeType, body } = marker;
  const fields: [string, Expression][] = [
    ["uri", uri],
    ...(mimeType ? [["mimeType", mimeType] satisfies [string, Expression]] : []),
    ["text", textOf(body, "text", printer, indent)],
  ];
  return {
    kind: "object",
    fields: [
      ["type", literal("resource")],
      ["resource", { kind: "object", fields }],
    ],
  };
}

/** Where every marker stands at the top level, the messages are known at build time and form one list. */
function messageList(statements: readonly Statement[], printer: BodyPrinter): string[] {
  const messages: (Expression | { list: Expression })[] = [];
  let role: Role = "user";
  let pending: Statement[] = [];
  const add = (content: Expression): void =>
    void messages.push({
      kind: "object",
      fields: [
        ["role", literal(role)],
        ["content", content],
      ],
    });
  const flush = (): void => {
    if (pending.some((statement) => statement.kind !== "text" || statement.text.trim()))
      add(textOf(pending, role, printer, INDENT));
    pending = [];
  };
  for (const statement of statements) {
    if (!isMarker(statement)) {
      pending.push(statement);
      continue;
    }
    flush();
    if (statement.kind === "role") role = statement.role ?? role;
    else if (statement.kind === "history") {
      messages.push({ list: reference(history) });
      role = "user";
    } else if (statement.kind === "messages") messages.push({ list: statement.value });
    else add(contentOf(statement, printer, INDENT));
  }
  flush();
  const indent = printer.lines.length > 0 ? `${INDENT}  ` : INDENT;
  return messages.map(
    (message) =>
      `${indent}${"list" in message ? `...${printExpression(message.list, printer, indent)}` : printExpression(message, printer, indent)},`,
  );
}

/** Which message comes last before a cache breakpoint, or what a marker inside a block does, shows only at run time. */
function needsTranscript(statement: Statement): boolean {
  return statement.kind === "role"
    ? statement.cache
    : branchesOf(statement).some((inner) => someStatement(inner, isMarker));
}

function writeTranscript(statements: readonly Statement[], isTextOnly: boolean, printer: BodyPrinter): void {
  const { identifiers, lines } = printer;
  const chat = identifiers.claim("chat");

  lines.push(
    `${INDENT}const ${chat} = new ${identifiers.imported(RUNTIME, "Transcript")}${isTextOnly ? "" : typeOnly(`<${identifiers.imported(RUNTIME, "Message", true)}>`)}();`,
  );
  const marker = (statement: Marker, indent: string): void => {
    const call =
      statement.kind === "role"
        ? `start(${statement.role ? quote(statement.role) : statement.cache ? "undefined" : ""}${statement.cache ? ", { cache: true }" : ""})`
        : statement.kind === "history"
          ? `addHistory(${identifiers.of(history)})`
          : statement.kind === "messages"
            ? `add(${printExpression(statement.value, printer, indent)})`
            : `attach(${printExpression(contentOf(statement, printer, indent), printer, indent)})`;
    lines.push(`${indent}${chat}.${call};`);
  };
  writeStatements(statements, { text: `${chat}.text`, marker }, printer, INDENT);
  lines.push(`${INDENT}return ${chat}.end();`);
}

function destructuring(
  { signature, body }: PromptModel,
  argumentsType: string,
  printer: BodyPrinter,
): string[] {
  return signature.arguments.flatMap(({ name, type, default: fallback }) => {
    const variable = body.variables.get(name);
    if (!variable || !printer.used.has(variable)) return [];
    const local = printer.identifiers.of(variable);
    const binding = local === name ? name : `${propertyName(name)}: ${local}`;
    if (fallback === undefined) return binding;
    // An app's type may be an enum or branded, and would then refuse a plain literal.
    const isOwn =
      type.typescript ?? someVariant(type, (part) => childTypes(part).some(({ typescript }) => typescript));
    const assertion =
      isOwn && !isAny(type) ? typeOnly(` as Required<${argumentsType}>[${quote(name)}] & {}`) : "";
    return `${binding} = ${printExpression(literal(fallback), printer, INDENT)}${assertion}`;
  });
}

/** Written out, so that `tsc` need not infer a type for each prompt's own messages. */
export function resultType({ body }: PromptModel, identifiers: Identifiers): string {
  return `${identifiers.imported(RUNTIME, hasBlocks(body.steps) ? "Message" : "TextMessage", true)}[]`;
}

/** Writes each distinct shape once, and gives the name that stands for each. */
function writeShapes(shapes: readonly Shape[], printer: BodyPrinter): Map<Expression, string> {
  const { identifiers, lines } = printer;
  const [forText, forHelpers] = [new Map<string, string>(), new Map<string, string>()];
  const write = (json: string): string => {
    const name = identifiers.claim("shape");
    const schema = printExpression(literal(JSON.parse(json)), printer, INDENT);
    lines.push(`${INDENT}const ${name} = ${identifiers.imported(RUNTIME, "shapeOf")}(${schema});`);
    return name;
  };
  return new Map(
    shapes.map((shape) => {
      const names = shape.isForHelper ? forHelpers : forText;
      const name = names.get(shape.json) ?? write(shape.json);
      names.set(shape.json, name);
      return [shape, name];
    }),
  );
}

export function printHandler(model: PromptModel, argumentsType: string, base: Printer): string {
  const { statements, used, shapes } = prune(lowerSteps(model.body.steps, model.name));
  const printer: BodyPrinter = { used, lines: [], ...base };
  const { identifiers, lines } = printer;
  const { allArguments } = model.body;
  const historyParameter = used.has(history) ? identifiers.of(history) : undefined;

  const fields = destructuring(model, argumentsType, printer);
  const usesAll = used.has(allArguments);
  if (usesAll && fields.length > 0)
    lines.push(`${INDENT}const ${bracketed("{", fields, INDENT)} = ${identifiers.of(allArguments)};`);
  printer.shapes = writeShapes(shapes, printer);
  const first = usesAll ? identifiers.of(allArguments) : fields.length > 0 && bracketed("{", fields, "  ");
  // Linters refuse a last parameter that is never read.
  const parameters =
    first || historyParameter ? [(first || identifiers.claim("_args")) + typeOnly(`: ${argumentsType}`)] : [];
  if (historyParameter)
    parameters.push(
      `{ ${historyParameter === "history" ? "" : "history: "}${historyParameter} }` +
        typeOnly(`: ${identifiers.imported(RUNTIME, "TextHistory", true)}`),
    );
  const head = `(${parameters.join(", ")})${typeOnly(`: ${resultType(model, identifiers)}`)} =>`;

  if (statements.some(needsTranscript)) writeTranscript(statements, !hasBlocks(model.body.steps), printer);
  else {
    const list = messageList(statements, printer);
    if (lines.length === 0) return [`${head} [`, ...list, "  ]"].join("\n");
    lines.push([`${INDENT}return [`, ...list, `${INDENT}];`].join("\n"));
  }
  return [`${head} {`, ...lines, "  }"].join("\n");
}
