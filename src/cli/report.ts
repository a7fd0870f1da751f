import { statSync } from "node:fs";
import { resolve } from "node:path";
import { type Diagnostic, isError } from "../diagnostics/diagnostic.js";
import { formatAnnotation, formatDiagnostic } from "../diagnostics/format.js";
import type { Library } from "../project/library.js";
import { type GenerateOptions, type LibraryOptions, withLibrary } from "../project/open-library.js";
import { locateProject, relativePath } from "../project/project.js";
import { count, EXIT, painter, printJson, showProgress } from "./terminal.js";

export interface CommonFlags {
  templates?: string;
  out?: string;
  format?: "text" | "json";
}

/** What paths on the command line, and those shown, are relative to. */
export const calledFrom = process.cwd();

/**
 * Moves to the project's root, as an npm script does. An MCP client starts a server in a folder of its own choosing,
 * where a config's `./src` would be missing, or somebody else's.
 */
export function enterProject({ templates, out }: CommonFlags): GenerateOptions {
  const { base } = locateProject(calledFrom, templates);
  if (statSync(base, { throwIfNoEntry: false })?.isDirectory()) process.chdir(base);
  return { templates, out, cwd: calledFrom, onProgress: showProgress() };
}

/** To stderr, which leaves stdout to a command's result. In GitHub Actions each also annotates its line. */
export function printDiagnostics(diagnostics: readonly Diagnostic[]): void {
  if (diagnostics.length === 0) return;
  const paint = painter(process.stderr);
  const errors = diagnostics.filter(isError).length;
  const blocks = diagnostics.map((diagnostic) => formatDiagnostic(diagnostic, paint));
  console.error(
    `${blocks.join("\n\n")}\n\n${count(errors, "error")}, ${count(diagnostics.length - errors, "warning")}.`,
  );
  if (process.env["GITHUB_ACTIONS"] !== "true") return;
  const workspace = process.env["GITHUB_WORKSPACE"] ?? calledFrom;
  for (const diagnostic of diagnostics)
    console.error(
      formatAnnotation({
        ...diagnostic,
        file: relativePath(workspace, resolve(calledFrom, diagnostic.file)),
      }),
    );
}

export function exitCodeOf(diagnostics: readonly Diagnostic[]): number {
  return diagnostics.some(isError) ? EXIT.fault : EXIT.success;
}

/** For a command that needs a library with no errors. Warnings are left to `generate` and `check`. */
export function withSoundLibrary(
  flags: CommonFlags,
  use: (library: Library) => Promise<number>,
  onOpened?: LibraryOptions["onOpened"],
): Promise<number> {
  return withLibrary({ ...enterProject(flags), onOpened }, (library) => {
    if (!library.failed) return use(library);
    if (flags.format === "json") printJson({ diagnostics: library.diagnostics });
    else printDiagnostics(library.diagnostics);
    return EXIT.fault;
  });
}
