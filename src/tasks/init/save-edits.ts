import { existsSync, realpathSync, statSync } from "node:fs";
import { type FileToWrite, replaceFiles } from "../../workspace/output/write.js";

/** A file of the user's, with the text that it is to have. */
export type Edit = Pick<FileToWrite, "path" | "text">;

/** A file keeps its mode, and a link stays one: an ignore file is often a link to another. */
export function saveEdits(edits: readonly Edit[]): void {
  replaceFiles(
    edits.map(({ path, text }) =>
      existsSync(path) ? { path: realpathSync(path), text, mode: statSync(path).mode } : { path, text },
    ),
  );
}
