import { join } from "node:path";
import { isError } from "../../diagnostics/diagnostic.js";
import { formatDiagnostic } from "../../diagnostics/format.js";
import { emptyCache } from "../../workspace/library/cache.js";
import { fileOf } from "../../workspace/library/inputs.js";
import { compileLibrary, type CompiledPrompt, type Library } from "../../workspace/library/library.js";
import { AppCode } from "../../workspace/load/app-code.js";
import type { Project } from "../../workspace/project/project.js";
import { UsageError } from "../../workspace/usage-error.js";
import { Workspace } from "../../workspace/workspace.js";
import { behaviourOf } from "./behaviour.js";
import { breaks, type Change, declaredChanges, keeps } from "./changes.js";
import { withCheckout } from "./checkout.js";
import { openOldProject } from "./old-project.js";
import { type TextDiff, textDiffs, type Version } from "./text-diff.js";

export interface PromptDiff {
  name: string;
  status: "added" | "removed" | "changed";
  breaking: boolean;
  changes: Change[];
  /** Of `model`, of `config`, and of the messages for each example. */
  diffs: TextDiff[];
}

async function versionOf(library: Library, compiled: CompiledPrompt): Promise<Version> {
  const { model } = await library.workspace.check(compiled.path);
  if (!model) throw new Error(`${compiled.path} compiled, and has no model.`);
  return { library, compiled, model };
}

/** By content, so that a file that has only moved is not among them. */
function changedFiles(before: CompiledPrompt, after: CompiledPrompt): string[] {
  const digests = new Set(before.entry.inputs.map(([, digest]) => digest));
  const changed = after.entry.inputs.filter(([, digest]) => digest !== "missing" && !digests.has(digest));
  return changed.flatMap(([key]) => fileOf(key) ?? []);
}

function textOf({ workspace }: Library, path: string): string | undefined {
  const bytes = workspace.files.read(path);
  return "failure" in bytes ? undefined : new TextDecoder().decode(bytes).replaceAll("\r\n", "\n");
}

/** Which of the helpers module and the files that it imports have changed. */
async function changedHelperFiles(old: Library, library: Library): Promise<string[]> {
  const { root, layout } = library.project;
  if (!library.workspace.files.exists(layout.helpersModule)) return [];
  const code = new AppCode(root, () => {});
  // Helpers that cannot run here are compared as far as they loaded, and the text diff shows their error.
  await code.import(join(root, layout.helpersModule)).catch(() => {});
  const oldPath = (path: string): string =>
    path === layout.helpersModule ? old.project.layout.helpersModule : path;
  return [...code.files].filter((path) => textOf(old, oldPath(path)) !== textOf(library, path));
}

function changesIn(before: Version, after: Version, helperFiles: readonly string[]): Change[] {
  const changes = declaredChanges(before.model, after.model);
  const { fingerprint, usesHelpers } = behaviourOf(after.model);
  if (behaviourOf(before.model).fingerprint !== fingerprint) {
    const cause = changedFiles(before.compiled, after.compiled).join(", ") || "its types";
    changes.push(keeps(`the messages changed, through ${cause}`));
  }
  if (helperFiles.length > 0 && usesHelpers)
    changes.push(keeps(`it uses ${helperFiles.join(", ")}, which changed`));
  return changes;
}

async function compare(old: Library, library: Library): Promise<PromptDiff[]> {
  const helperFiles = await changedHelperFiles(old, library);
  const gone = new Map(old.prompts.map((prompt) => [prompt.name, prompt]));
  const found: Omit<PromptDiff, "breaking">[] = [];
  for (const compiled of library.prompts) {
    const { name } = compiled;
    const earlier = gone.get(name);
    gone.delete(name);
    if (earlier?.entry === compiled.entry && helperFiles.length === 0) continue;
    const [before, after] = [earlier && (await versionOf(old, earlier)), await versionOf(library, compiled)];
    const changes = before ? changesIn(before, after, helperFiles) : [];
    if (before && changes.length === 0) continue;
    found.push({
      name,
      status: before ? "changed" : "added",
      changes,
      diffs: await textDiffs(before, after),
    });
  }
  for (const name of gone.keys())
    found.push({ name, status: "removed", changes: [breaks("the prompt is removed")], diffs: [] });
  return found
    .map((prompt) => ({ ...prompt, breaking: prompt.changes.some(({ breaking }) => breaking) }))
    .sort((a, b) => (a.name < b.name ? -1 : 1));
}

async function compileOld(project: Project, library: Library, ref: string): Promise<Library> {
  const { cache } = library.workspace;
  // An entry depends on content alone, so a template that has not changed is not compiled again.
  const shared = { ...emptyCache(), layout: cache.layout, entries: new Map(cache.entries) };
  const old = await compileLibrary(new Workspace(project, shared));
  const errors = old.diagnostics.filter((found) => isError(found) && found.code !== "missing-templates");
  if (errors.length === 0) return old;
  // Skills are not compared, and may copy files that git ignores. They are tried first, since the cache has them.
  if (project.layout.skills)
    return compileOld({ ...project, layout: { ...project.layout, skills: undefined } }, library, ref);
  throw new UsageError(
    `The templates at ${ref} have errors, so there is nothing to compare with. Only what git tracks is there.\n\n` +
      errors.map((error) => formatDiagnostic(error)).join("\n\n"),
  );
}

/** How the library differs from the one at a git ref. `isNamed` says that the caller named the templates folder. */
export function diffLibrary(library: Library, ref: string, isNamed: boolean): Promise<PromptDiff[]> {
  return withCheckout(library.project, ref, async (checkout) => {
    const project = await openOldProject(checkout, library, isNamed);
    return compare(await compileOld(project, library, ref), library);
  });
}
