import { posix } from "node:path";
import { faults } from "../../diagnostics/catalogue.js";
import type { Diagnostic } from "../../diagnostics/diagnostic.js";
import { compileLibrary, type Library } from "../library/library.js";
import { type GenerateOptions, withLibrary } from "../library/open.js";
import { prettierWarnings } from "./prettier.js";
import { applyPlan, outputDiagnostics, type OutputPlan, planOutput } from "./write.js";
import { openProject, relativePath } from "../project/project.js";
import { Workspace } from "../workspace.js";

/** Paths are relative to the working directory, with forward slashes. */
export interface GenerateResult {
  diagnostics: Diagnostic[];
  written: string[];
  removed: string[];
}

/** On demand, since most projects write no skills. */
const loadSkills = () => import("../../skills/plan.js");

async function planAll(library: Library): Promise<OutputPlan> {
  const code = planOutput(library);
  const targets = library.project.layout.skills?.targets;
  if (!targets) return code;
  const skills = await (await loadSkills()).planSkills(library, targets);
  return {
    write: [...code.write, ...skills.write],
    remove: [...code.remove, ...skills.remove],
    diagnostics: [...code.diagnostics, ...skills.diagnostics],
  };
}

export async function saveLibrary(library: Library): Promise<GenerateResult> {
  const { project } = library;
  const diagnostics = [...library.diagnostics, ...prettierWarnings(library)];
  if (library.failed) return { diagnostics, written: [], removed: [] };
  const plan = await planAll(library);
  const refusals = plan.diagnostics.length > 0 ? plan.diagnostics : applyPlan(library, plan);
  if (refusals.length > 0) return { diagnostics: [...diagnostics, ...refusals], written: [], removed: [] };
  const targets = project.layout.skills?.targets;
  if (targets) (await loadSkills()).pruneFolders(project, targets, plan.remove);
  const folder = relativePath(project.cwd, project.out);
  const shown = (path: string): string => posix.join(folder, path);
  return { diagnostics, written: plan.write.map(({ path }) => shown(path)), removed: plan.remove.map(shown) };
}

/**
 * Compiles the templates, writes what changed and removes what it wrote for prompts now gone.
 * A fault in a prompt is a diagnostic, never an exception, and with any error nothing is written.
 *
 * @example
 * const { diagnostics } = await generate({ templates: "templates", out: "generated" });
 */
export function generate(options: GenerateOptions = {}): Promise<GenerateResult> {
  return withLibrary(options, saveLibrary);
}

function whyRemoved(path: string): string {
  if (/^(?:runtime\/|server\.ts)/.test(path)) return 'is for the other "runtime" setting';
  return path.startsWith("prompts/") ? "belongs to a prompt that is gone" : "is no longer part of any skill";
}

/** The diagnostics that `generate` would give, and an error for each file that it would change. Writes nothing. */
export async function check(
  options: GenerateOptions = {},
): Promise<{ diagnostics: Diagnostic[]; stale: boolean }> {
  const library = await compileLibrary(new Workspace(await openProject(options)), options.onProgress);
  const found = [...library.diagnostics, ...prettierWarnings(library)];
  if (library.failed) return { diagnostics: found, stale: false };
  const { write, remove, diagnostics } = await planAll(library);
  const stale = outputDiagnostics(library, [
    ...write.map(
      ({ path, isNew }) =>
        [path, faults.staleOutput(isNew ? "has not been generated" : "is out of date")] as const,
    ),
    ...remove.map((path) => [path, faults.staleOutput(whyRemoved(path))] as const),
  ]);
  return { diagnostics: [...found, ...diagnostics, ...stale], stale: stale.length > 0 };
}
