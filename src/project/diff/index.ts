import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { isError } from "../../diagnostics/diagnostic.js";
import { formatDiagnostic } from "../../diagnostics/format.js";
import { compileLibrary, type CompiledPrompt, type Library } from "../library.js";
import { loadPrompts } from "../load.js";
import { UsageError } from "../usage-error.js";
import { type Change, declaredChanges } from "./changes.js";
import { withCheckout } from "./checkout.js";

export interface PromptDiff {
  name: string;
  status: "added" | "removed" | "changed";
  breaking: boolean;
  changes: Change[];
}

/** The handler's code, less the parameters, which only repeat the arguments. */
function handlerOf({ module: { code, callStart } }: CompiledPrompt): string {
  return code.slice(code.indexOf(") => ", code.indexOf("\n  handler: ", callStart)));
}

function changedFiles(before: CompiledPrompt, after: CompiledPrompt): string[] {
  const digests = new Map(before.entry.inputs);
  const changed = after.entry.inputs.filter(
    ([question, digest]) => digest !== "missing" && digests.get(question) !== digest,
  );
  return changed.flatMap(([question]) => /^(?:file|confined):(.*)/s.exec(question)?.[1] ?? []);
}

function helpersText({ project: { root, layout } }: Library): string {
  const path = join(root, layout.helpersModule);
  return existsSync(path) ? readFileSync(path, "utf8").replaceAll("\r\n", "\n") : "";
}

async function compare(old: Library, library: Library): Promise<PromptDiff[]> {
  const helpersChanged = helpersText(old) !== helpersText(library);
  const gone = new Map(old.prompts.map((prompt) => [prompt.name, prompt]));
  const diffs: Omit<PromptDiff, "breaking">[] = [];
  const pairs: [CompiledPrompt, CompiledPrompt][] = [];
  for (const after of library.prompts) {
    const before = gone.get(after.name);
    gone.delete(after.name);
    if (!before) diffs.push({ name: after.name, status: "added", changes: [] });
    else if (
      before.module.code !== after.module.code ||
      (helpersChanged && after.module.helperImports.length > 0)
    )
      pairs.push([before, after]);
  }
  const loaded = await loadPrompts(library, pairs.flat(), { withHelpers: false });
  for (const [index, [before, after]] of pairs.entries()) {
    const [was, is] = [loaded[2 * index], loaded[2 * index + 1]];
    const changes = was && is ? declaredChanges(was.prompt, is.prompt) : [];
    if (handlerOf(before) !== handlerOf(after))
      changes.push({
        breaking: false,
        message: `the messages changed, through ${changedFiles(before, after).join(", ") || "its types"}`,
      });
    if (helpersChanged && after.module.helperImports.length > 0)
      changes.push({
        breaking: false,
        message: `it uses ${library.project.layout.helpersModule}, which changed`,
      });
    if (changes.length > 0) diffs.push({ name: after.name, status: "changed", changes });
  }
  for (const name of gone.keys())
    diffs.push({ name, status: "removed", changes: [{ breaking: true, message: "the prompt is removed" }] });
  return diffs
    .map((diff) => ({ ...diff, breaking: diff.changes.some(({ breaking }) => breaking) }))
    .sort((a, b) => (a.name < b.name ? -1 : 1));
}

/** How the library differs from the one at a git ref. That one is found by today's config, and none of its code is run. */
export function diffLibrary(library: Library, ref: string): Promise<PromptDiff[]> {
  const { project } = library;
  return withCheckout(project.root, ref, async (root) => {
    // Entries depend on content alone, so a template that has not changed is not compiled again.
    const cache = { ...library.cache };
    const old = await compileLibrary(
      { ...project, root, cwd: root, templates: join(root, project.layout.templates) },
      cache,
    );
    const errors = old.diagnostics.filter(
      (diagnostic) => isError(diagnostic) && diagnostic.code !== "missing-templates",
    );
    if (errors.length > 0)
      throw new UsageError(
        `The templates at ${ref} have errors, so there is nothing to compare with.\n\n${errors.map((error) => formatDiagnostic(error)).join("\n\n")}`,
      );
    return compare(old, library);
  });
}
