// What the app's types were resolved from. Telling whether that has changed must not load TypeScript.
import { hash } from "node:crypto";
import { readdirSync, realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import type { Helper, TypeAnswer } from "../../compiler/host.js";
import { readBytes, under } from "../files/disk.js";
import { KnownDigests, type KnownFile } from "../files/known-digests.js";
import type { ProjectFiles } from "../files/project-files.js";
import type { AppCode } from "../load/app-code.js";
import type { Project } from "../project/project.js";

/** Paths start at the project's root. */
export interface AppSources {
  project: Project;
  files: ProjectFiles;
  appCode: AppCode;
  /** The digest of a file's content, or why it has none. A file that is passed here is watched from then on. */
  digestOf: (path: string) => string;
}

interface AmbientSearch {
  roots: string[];
  /** What each file was found to be, so that a large app is not read again on every run. It is changed in place. */
  seen: Map<string, KnownFile>;
}

export interface UserTypes {
  types: Map<string, TypeAnswer>;
  helpers: Map<string, Helper> | undefined;
  hasFailures: boolean;
  /** The digest of each file that was read or looked for. A new `user.ts` takes the place of `user/index.ts`. */
  sources: Map<string, string>;
  /** Where each path into a package led. An upgrade under pnpm moves a link, and may change no file that was read. */
  links: Map<string, string>;
  /** The files under `roots` that declare something without being imported. */
  ambient: AmbientSearch & { paths: string[] };
  /** What `unsavedCode` gave. */
  unsaved: string;
}

export function readText({ files }: AppSources, path: string): string | undefined {
  const bytes = files.read(path);
  if ("failure" in bytes) return undefined;
  // Windows PowerShell saves UTF-16, which tsc reads.
  return new TextDecoder(bytes[0] === 0xff && bytes[1] === 0xfe ? "utf-16le" : "utf-8").decode(bytes);
}

export function realPath(path: string): string {
  try {
    return realpathSync.native(path).replaceAll("\\", "/");
  } catch {
    return path;
  }
}

/** Whether a file may add to the global scope or to another module. One with no import or export is all global. */
export const mayBeAmbient = (text: string): boolean =>
  /declare\s+(?:global|module)\b/.test(text) || !/^(?:import|export)\b/m.test(text);

export const isTypeScriptFile = (name: string): boolean => /\.[cm]?tsx?$/.test(name);

/** The TypeScript files that `roots` are or hold, and the folders that were searched for them. */
export function sourceTree(
  roots: readonly string[],
  project: Project,
): { files: string[]; folders: string[] } {
  const [files, folders] = [new Set<string>(), new Set<string>()];
  function search(folder: string): void {
    if (folder === project.layout.out) return;
    try {
      for (const entry of readdirSync(join(project.root, folder), { withFileTypes: true })) {
        if (entry.name.startsWith(".") || entry.name === "node_modules") continue;
        if (entry.isDirectory()) search(under(folder, entry.name));
        else if (isTypeScriptFile(entry.name)) files.add(under(folder, entry.name));
      }
      folders.add(folder);
    } catch {
      // As for tsc, a folder that cannot be read has no files.
    }
  }
  for (const root of roots) {
    if (statSync(join(project.root, root), { throwIfNoEntry: false })?.isFile()) files.add(root);
    else search(root);
  }
  return { files: [...files], folders: [...folders] };
}

export function findAmbientFiles({ roots, seen }: AmbientSearch, sources: AppSources): string[] {
  const known = new KnownDigests(sources.project.root, seen, () => {});
  const isAmbient = (path: string): boolean => {
    const read = (): string => (mayBeAmbient(readText(sources, path) ?? "export") ? "ambient" : "module");
    return (sources.files.buffers.has(path) ? read() : known.of(path, read)) === "ambient";
  };
  return sourceTree(roots, sources.project).files.filter(isAmbient).sort();
}

/**
 * Stands for the saved form of each module that an editor has changed. A schema is read by running what is on disk, so
 * an answer from before a save must not outlive it, though the editor's text stays the same.
 */
export function unsavedCode({ files, project }: AppSources): string {
  const digests = [...files.buffers].flatMap(([path, text]) => {
    const saved =
      /\.(?:[cm]?[jt]sx?|json)$/.test(path) && readBytes(join(project.root, path), { limited: false });
    if (!saved) return [];
    return "failure" in saved
      ? path
      : Buffer.compare(saved, text) === 0
        ? []
        : `${path} ${hash("sha1", saved)}`;
  });
  return digests.join("\n");
}

export function isCurrent({ sources, links, ambient, unsaved }: UserTypes, current: AppSources): boolean {
  return (
    [...sources].every(([path, digest]) => current.digestOf(path) === digest) &&
    unsaved === unsavedCode(current) &&
    [...links].every(([path, target]) => realPath(path) === target) &&
    findAmbientFiles(ambient, current).join("\n") === ambient.paths.join("\n")
  );
}
