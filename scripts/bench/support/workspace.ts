// Projects for the contestants. They are left in place after a run, ready for a profiler.
import { mkdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, isAbsolute, join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "rolldown";

/** Text by relative path. */
export type Files = Record<string, string>;

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
export const CLI = join(ROOT, "dist/cli.js");

export const folderOf = (name: string): string => join(ROOT, ".scratch/bench", name);

export function remove(folder: string, ...paths: string[]): void {
  for (const path of paths) rmSync(join(folder, path), { recursive: true, force: true });
}

export function writeFiles(folder: string, files: Files): void {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
}

/** A fresh project with promptbars installed, or else with the given `node_modules`. */
export function createProject(name: string, files: Files, modules?: string): string {
  const folder = folderOf(name);
  remove(folder, ".");
  writeFiles(folder, {
    "package.json": JSON.stringify({ name, version: "1.0.0", type: "module" }),
    ...files,
  });
  const link = join(folder, "node_modules", modules ? "" : "promptbars");
  mkdirSync(dirname(link), { recursive: true });
  symlinkSync(modules ?? ROOT, link, "junction");
  return folder;
}

export function forgetOutput(project: string): void {
  remove(project, "generated", "node_modules/.cache");
}

/** Builds a project's own TypeScript into one module, as an app would. Packages stay imports unless `inline`. */
export async function buildModule(project: string, entry: string, { inline = false } = {}): Promise<string> {
  const file = join(project, "built", entry.replaceAll("/", "-").replace(/\.\w+$/, ".mjs"));
  await build({
    input: join(project, entry),
    platform: "node",
    tsconfig: false,
    external: (id) => !inline && !id.startsWith(".") && !isAbsolute(id),
    checks: { pluginTimings: false },
    output: { file, codeSplitting: false, minify: inline },
  });
  return file;
}
