// A TypeScript program over the app's files, set up as the compiler's own is.
import { statSync } from "node:fs";
import { join } from "node:path";
import { ts } from "@ts-morph/common";
import { type ParsedFiles, recordingHost } from "../workspace/app-types/compiler-host.js";
import type { AppSources } from "../workspace/app-types/sources.js";
import { compilerOptionsFor, readTsconfigs } from "../workspace/app-types/tsconfig.js";
import type { Workspace } from "../workspace/workspace.js";

export interface ProgramSettings {
  /** Text that takes the place of the disk's, by file name. */
  texts?: ReadonlyMap<string, string>;
  options?: ts.CompilerOptions;
  /** Shared between programs, so that the second one parses only `texts`. */
  parsed?: ParsedFiles;
}

export function sourcesOf({ project, files, appCode }: Workspace): AppSources {
  // A program lives for one request, so it is enough to know that a file is there.
  const digestOf = (path: string): string =>
    files.exists(path) && statSync(join(project.root, path)).isFile() ? "present" : "missing";
  return { project, files, appCode, digestOf };
}

export function appProgram(
  workspace: Workspace,
  rootNames: readonly string[],
  { texts = new Map(), options, parsed = new Map() }: ProgramSettings,
): { program: ts.Program; imports: ReadonlyMap<string, ReadonlyMap<string, string | undefined>> } {
  const host = recordingHost(sourcesOf(workspace), texts, parsed, { sources: new Map(), links: new Map() });
  const all = { ...compilerOptionsFor(readTsconfigs(workspace.project.root)), ...options };
  return { program: ts.createProgram({ rootNames, options: all, host }), imports: host.imports };
}
