// Compares generated code with the output folder, and saves the difference.
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmdirSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join, posix } from "node:path";
import { GENERATED_MARK } from "../../compiler/targets/generated-mark.js";
import { modulePath } from "../../compiler/names.js";
import { COPIED_RUNTIME } from "../../compiler/targets/typescript/identifiers.js";
import { moduleCode } from "../../compiler/targets/typescript/module-parts.js";
import { faults } from "../../diagnostics/catalogue.js";
import { type Diagnostic, type Fault, inFile } from "../../diagnostics/diagnostic.js";
import { errorCode, isInside, under } from "../files/disk.js";
import { digestOf } from "../library/cache.js";
import { fromWorkingDirectory, type Library } from "../library/library.js";
import { relativePath } from "../project/project.js";
import { reasonOf } from "../usage-error.js";
import { otherTemplates } from "./owner.js";

export interface FileToWrite {
  path: string;
  text: string | Uint8Array;
  /** Before the umask. */
  mode?: number | undefined;
}

/** Paths start at the output folder. */
export interface OutputPlan {
  /** With `isNew` where there is no such file yet. */
  write: (FileToWrite & { isNew: boolean })[];
  remove: string[];
  diagnostics: Diagnostic[];
}

const FOLDERS = ["prompts", "runtime"];

const TEMPORARY = /^\.promptbars-(\d+)-[\da-z]+-\d+\.tmp$/;

/** As git or an editor on Windows may have resaved it. A folder or an unreadable file is not ours. */
function currentText(path: string): string | undefined {
  try {
    return readFileSync(path, "utf8")
      .replace(/^\ufeff/, "")
      .replaceAll("\r\n", "\n");
  } catch (error) {
    return errorCode(error) === "ENOENT" || errorCode(error) === "ENOTDIR" ? undefined : "";
  }
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder);
  } catch {
    return [];
  }
}

export function outputDiagnostics(
  { project }: Library,
  found: (readonly [path: string, fault: Fault])[],
): Diagnostic[] {
  return fromWorkingDirectory(
    project,
    found.map(([path, fault]) => inFile(posix.join(project.layout.out, path), fault)),
  );
}

/** The prompts' modules that are on disk as they should be. One that has not been touched since an earlier run is not read. */
function upToDateModules({ prompts, project, workspace }: Library): Set<string> {
  const upToDate = new Set<string>();
  for (const { names, module, entry } of prompts) {
    const path = modulePath(names);
    const digest = workspace.files.digests.of(under(project.layout.out, path), () => {
      const text = currentText(`${project.out}/${path}`);
      return text ? digestOf(text) : undefined;
    });
    if (digest && digest === (entry.codeDigest ??= digestOf(moduleCode(module)))) upToDate.add(path);
  }
  return upToDate;
}

export function planOutput(library: Library): OutputPlan {
  const { project } = library;
  const files = new Map(library.files);
  // It imports promptbars, which such a project's build may not have. `bundle` takes it from memory.
  if (project.layout.copiesRuntime) files.delete("server.ts");
  const write: OutputPlan["write"] = [];
  const foreign: string[] = [];
  const upToDate = upToDateModules(library);
  for (const [path, text] of files) {
    if (upToDate.has(path)) continue;
    const current = currentText(`${project.out}/${path}`);
    if (current !== undefined && !current.startsWith(GENERATED_MARK)) foreign.push(path);
    else if (current !== text) write.push({ path, text, isNew: current === undefined });
  }
  const remove = FOLDERS.flatMap((folder) =>
    namesIn(join(project.out, folder)).map((name) => `${folder}/${name}`),
  )
    .concat("server.ts")
    .filter(
      (path) =>
        path.endsWith(".ts") &&
        !files.has(path.normalize()) &&
        currentText(join(project.out, path))?.startsWith(GENERATED_MARK),
    );
  const replaced = [...remove, ...write.filter(({ isNew }) => !isNew).map(({ path }) => path)];
  const other = otherTemplates(project, replaced, (path) => currentText(join(project.out, path)));
  if (other) {
    const fault = faults.outputInUse(relativePath(project.cwd, other));
    return { write: [], remove: [], diagnostics: outputDiagnostics(library, [[".", fault]]) };
  }
  return {
    write,
    remove,
    diagnostics: outputDiagnostics(
      library,
      foreign.map((path) => [path, faults.foreignFile()]),
    ),
  };
}

const headerOf = (code: string | undefined): string | undefined => code?.split("\n", 1)[0];

/**
 * Whether the output folder holds code from these very templates, which the first line of its index names.
 * A look at other templates with `--templates` must not replace a project's modules.
 */
export function isOutputInUse({ project: { root, out }, files }: Library): boolean {
  const header = headerOf(currentText(join(out, "index.ts")));
  return isInside(root, out) && header !== undefined && header === headerOf(files.get("index.ts"));
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return errorCode(error) !== "ESRCH";
  }
}

/** Writes every file aside first, so that a full or read-only disk leaves the old ones whole. */
export function replaceFiles(files: readonly FileToWrite[], beforeReplacing?: () => void): void {
  const run = `${process.pid}-${Math.random().toString(36).slice(2, 8)}0`;
  const staged = files.map((file, index) => ({
    ...file,
    temporary: join(dirname(file.path), `.promptbars-${run}-${index}.tmp`),
  }));
  try {
    for (const folder of new Set(files.map(({ path }) => dirname(path))))
      mkdirSync(folder, { recursive: true });
    for (const { temporary, text, mode } of staged)
      writeFileSync(temporary, text, mode === undefined ? "utf8" : { mode });
    beforeReplacing?.();
    for (const { temporary, path } of staged) renameSync(temporary, path);
  } catch (error) {
    for (const { temporary } of staged) if (existsSync(temporary)) rmSync(temporary);
    throw error;
  }
}

export function applyPlan(library: Library, { write, remove }: OutputPlan): Diagnostic[] {
  const { out } = library.project;
  // What a killed run left behind.
  const abandoned = [out, ...FOLDERS.map((folder) => join(out, folder))]
    .flatMap((folder) =>
      namesIn(folder)
        .filter((name) => TEMPORARY.test(name))
        .map((name) => join(folder, name)),
    )
    .filter((path) => !isRunning(Number(TEMPORARY.exec(basename(path))?.[1])));
  try {
    // Removal comes first: where case is ignored, a renamed prompt's old and new modules are one file.
    replaceFiles(
      write.map((file) => ({ ...file, path: join(out, file.path) })),
      () => {
        for (const path of [...abandoned, ...remove.map((orphan) => join(out, orphan))])
          rmSync(path, { force: true });
      },
    );
    const runtime = join(out, "runtime");
    if (remove.includes(COPIED_RUNTIME) && namesIn(runtime).length === 0) rmdirSync(runtime);
    return [];
  } catch (error) {
    return outputDiagnostics(library, [[".", faults.unwritableOutput(reasonOf(error))]]);
  }
}
