import { faults } from "../diagnostics/catalogue.js";
import { type Diagnostic, inFile } from "../diagnostics/diagnostic.js";
import type { ModuleNames } from "./names.js";

/** Prompts that could not stand in one library. */
export function findCollisions(
  prompts: readonly { path: string; name: string; names: ModuleNames }[],
): Diagnostic[] {
  const owners = new Map<string, string>();
  return prompts.flatMap(({ path, name, names }) => {
    const claims = [
      `name, "${name}"`,
      `export, "${names.exportName}"`,
      `output file, "${names.stem.toLowerCase()}.ts"`,
      `export, "${names.argumentsType}"`,
      `export, "${names.outputType}"`,
    ];
    const clash = claims.find((claim) => owners.has(claim));
    if (clash) return inFile(path, faults.duplicatePrompt(clash, path, owners.get(clash) ?? ""));
    for (const claim of claims) owners.set(claim, path);
    return [];
  });
}
