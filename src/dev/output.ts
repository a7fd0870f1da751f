import { readFileSync } from "node:fs";
import { join } from "node:path";
import { isInside } from "../project/files.js";
import type { Library } from "../project/library.js";

const headerOf = (code: string | undefined): string | undefined => code?.trimStart().split(/\r?\n/, 1)[0];

/**
 * Whether the output folder holds code from these very templates, which the first line of its index names.
 * A look at other templates with `--templates` must not replace a project's modules.
 */
export function isOutputInUse({ project: { root, out }, files }: Library): boolean {
  try {
    const index = readFileSync(join(out, "index.ts"), "utf8");
    return isInside(root, out) && headerOf(index) === headerOf(files.get("index.ts"));
  } catch {
    return false;
  }
}
