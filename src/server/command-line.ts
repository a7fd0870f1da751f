import {
  checkServerFlags,
  environmentHelp,
  helpRow,
  type ServerFlag,
  serverFlags,
  type ServerFlags,
} from "./flags.js";

const allFlags: readonly ServerFlag[] = [...serverFlags, { name: "help", description: "show this" }];

/** The flags of this process. For `--help` or a wrong call it prints and exits. */
export function flagsOfProcess(): ServerFlags {
  // As an MCP client starts a server, and not worth loading a parser for.
  if (process.argv.length <= 2) return {};
  try {
    const { values } = process.getBuiltinModule("node:util").parseArgs({
      options: Object.fromEntries(
        allFlags.map(({ name, value }) => [name, { type: value ? "string" : "boolean" }]),
      ),
    });
    if (!values["help"]) return checkServerFlags(values);
  } catch (error) {
    exitWith(2, error, " See --help.");
  }
  console.log(help());
  return process.exit(0);
}

export function exitWith(code: number, error: unknown, advice = ""): never {
  const message = error instanceof Error ? error.message : String(error);
  console.error(`promptbars: ${message.replace(/\s*\n\s*/g, " ").replace(/(?<![.?])$/, ".")}${advice}`);
  return process.exit(code);
}

function help(): string {
  return [
    "An MCP prompt server, on stdio unless --http is given.",
    "",
    "Options:",
    ...allFlags.map(({ name, value, description }) =>
      helpRow(value ? `--${name} <${value}>` : `--${name}`, description),
    ),
    "",
    environmentHelp,
  ].join("\n");
}
