import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll } from "vitest";

export const here = (path) => fileURLToPath(new URL(path, import.meta.url));

/** The conformance runner, miniflare and the AI SDK need Node 22 or later. The server under test stays on this one. */
export const newerNode = process.env.NEWER_NODE ?? process.execPath;

/** Inside the checkout, where `promptbars` resolves. It is removed after the file's tests. */
export function scratchFolder() {
  mkdirSync(here("../../.scratch"), { recursive: true });
  const folder = mkdtempSync(join(here("../../.scratch"), "suite-"));
  afterAll(() => rmSync(folder, { recursive: true }));
  return folder;
}
