// The server imports the whole config for its `server` settings, and `run` beside them may hold a key.
import type { Plugin } from "rolldown";
import { type ESTree, parseSync } from "rolldown/utils";
import type { Project } from "../../workspace/project/project.js";
import { UsageError } from "../../workspace/usage-error.js";
import { isSecret } from "../run/key.js";

function nameOf(field: ESTree.ObjectPropertyKind): unknown {
  if (field.type !== "Property") return undefined;
  return field.key.type === "Identifier" ? field.key.name : field.key.type === "Literal" && field.key.value;
}

/** The object literals that an expression stands for, through `defineConfig`, types and the module's constants. */
function objectsOf(node: ESTree.Node, program: ESTree.Program): ESTree.ObjectExpression[] {
  switch (node.type) {
    case "ObjectExpression":
      return [node];
    case "CallExpression":
      return node.arguments.flatMap((argument) => objectsOf(argument, program));
    case "ParenthesizedExpression":
    case "TSAsExpression":
    case "TSSatisfiesExpression":
      return objectsOf(node.expression, program);
    case "Identifier":
      return program.body
        .map((statement) => (statement.type === "ExportNamedDeclaration" ? statement.declaration : statement))
        .flatMap((statement) => (statement?.type === "VariableDeclaration" ? statement.declarations : []))
        .flatMap(({ id, init }) =>
          init && id.type === "Identifier" && id.name === node.name ? objectsOf(init, program) : [],
        );
    default:
      return [];
  }
}

/**
 * Takes `run` out of the default export, and out of no other object: a resolver or an argument may have that name too.
 * What only `run` used is then dropped as dead code.
 */
export const withoutRun: Plugin = {
  name: "promptbars-without-run",
  transform: {
    filter: { id: /promptbars\.config\.m?[jt]s$/ },
    handler(code, id) {
      const { program } = parseSync(id, code);
      return program.body
        .flatMap((node) =>
          node.type === "ExportDefaultDeclaration" ? objectsOf(node.declaration, program) : [],
        )
        .flatMap(({ properties }) => properties.filter((field) => nameOf(field) === "run"))
        .sort((a, b) => b.start - a.start)
        .reduce((text, { start, end }) => `${text.slice(0, start)}run: void 0${text.slice(end)}`, code);
    },
  },
};

/** The key may also come by a spread, or from a module that the server needs too. */
export function refuseKeyIn(bundle: string, { config }: Project): void {
  const key = config.run?.apiKey?.trim() ?? "";
  if (isSecret(key) && bundle.includes(key))
    throw new UsageError(
      'The bundle would hold the key of "run.apiKey", so it was not written. Keep the key out of the code, as in apiKey: process.env["OPENAI_API_KEY"].',
    );
}
