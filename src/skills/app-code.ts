import { existsSync, realpathSync } from "node:fs";
import { dirname, isAbsolute, join } from "node:path";
import { GENERATED_MARK } from "../compiler/targets/generated-mark.js";
import type { AppImport } from "../compiler/targets/skill/compiled-skill.js";
import { isInside } from "../workspace/files/disk.js";
import type { PrivateFiles } from "../workspace/files/private-files.js";
import type { Library } from "../workspace/library/library.js";
import { importedPath } from "../workspace/load/imported-path.js";
import { bundleForNode } from "../workspace/output/bundle-for-node.js";
import { generatedInMemory } from "../workspace/output/generated-in-memory.js";
import { type Project, relativePath } from "../workspace/project/project.js";

const ENTRY = "\0app-code";

/** Not in a package, installed or linked, whose files git ignores as a rule. */
function isProjectFile(root: string, path: string): boolean {
  if (!isAbsolute(path) || !isInside(root, path)) return false;
  const folder = dirname(path);
  return folder === root || (!existsSync(join(folder, "package.json")) && isProjectFile(root, folder));
}

/** A skill is committed or served, and all that a helper imports goes with it. */
function refusePrivateFiles(project: Project, modules: readonly string[], privateFiles: PrivateFiles): void {
  const root = realpathSync.native(project.root);
  for (const module of modules.filter((path) => isProjectFile(root, path))) {
    const path = relativePath(root, module);
    const refusal = privateFiles.refusal(path, { allowsHidden: true });
    if (refusal) throw new Error(`"${path}" may hold secrets: ${refusal.reason}. ${refusal.hint}`);
  }
}

/** These helpers and schemas as one module that needs only Node. Minifying also takes out the paths of this machine. */
export async function bundleAppCode(
  { project, files }: Library,
  imports: readonly AppImport[],
  privateFiles: PrivateFiles,
): Promise<string> {
  const { root } = project;
  const entry = imports
    .map(
      ({ from, name, local }) =>
        `export { ${name} as ${local} } from ${JSON.stringify(importedPath(from, root))};`,
    )
    .join("\n");
  const modules: string[] = [];
  const code = await bundleForNode({
    input: ENTRY,
    cwd: root,
    plugins: [
      // A helper may call the copied runtime.
      generatedInMemory(project.out, files),
      {
        name: "promptbars-app-code",
        resolveId: (id) => (id === ENTRY ? id : undefined),
        load: (id) => (id === ENTRY ? entry : void modules.push(id)),
      },
    ],
    output: { minify: true, postBanner: `${GENERATED_MARK}, from the project's helpers and schemas.` },
  });
  refusePrivateFiles(project, modules.sort(), privateFiles);
  return code;
}
