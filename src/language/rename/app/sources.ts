// The app's files that may call a prompt.
import { readdirSync } from "node:fs";
import { join, resolve, sep } from "node:path";
import type { ts } from "@ts-morph/common";
import { type AppSources, isTypeScriptFile, readText } from "../../../workspace/app-types/sources.js";
import { isInside } from "../../../workspace/files/disk.js";
import { git } from "../../../workspace/files/git.js";
import { type Project, relativePath } from "../../../workspace/project/project.js";
import { Refusal } from "../refusal.js";

export interface AppRename {
  project: Project;
  /** The project's root, or a folder around it that the editor has open, whose other packages may call the prompt. */
  searched: string;
  /** These two go by absolute paths. The generated code is as it would be now, whatever is on the disk. */
  generated: ReadonlyMap<string, string>;
  unsaved: ReadonlyMap<string, string>;
  prompt: { name: string; module: string; exportName: string; argumentsType: string };
  from: string;
  to: string;
}

const SCRIPT = /\.[cm]?[jt]sx?$/;
/** These hold scripts that TypeScript cannot read. */
const COMPONENT = /\.(?:vue|svelte|astro|mdx)$/;
const SKIPPED = /^(?:\.|(?:node_modules|dist|coverage)$)/;
/** JavaScript longer than this is a bundle, such as the one that `promptbars bundle` writes. */
const LONGEST_SCRIPT = 300_000;

/** TypeScript's file names have forward slashes on every system. */
export const typeScriptPath = (path: string): string => path.replaceAll(sep, "/");

/** Build output holds copies of the app's calls, and is mostly what git ignores. */
function filesUnder(top: string): string[] {
  const listed = git(top, ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"]);
  const ignored = new Set(listed?.split("\0").map((path) => resolve(top, path)));
  const walk = (folder: string): string[] =>
    readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
      const path = join(folder, entry.name);
      if (SKIPPED.test(entry.name) || ignored.has(path)) return [];
      return entry.isDirectory() ? walk(path) : entry.isFile() ? path : [];
    });
  return walk(top);
}

export function namesPrompt(text: string, { name, exportName, argumentsType }: AppRename["prompt"]): boolean {
  const words = new Set(text.match(/[\p{ID_Continue}$]+/gu));
  return (
    words.has(exportName) ||
    words.has(argumentsType) ||
    ['"', "'", "`"].some((quote) => text.includes(quote + name + quote))
  );
}

const isGenerated = (path: string, { generated, project }: AppRename): boolean =>
  generated.has(path) || isInside(join(project.out, "prompts"), path);

/** Every script of the project, and those of other packages that name the prompt or the argument. */
export function appSources(rename: AppRename, reader: AppSources): Map<string, string> {
  const { project, searched, unsaved, prompt, from } = rename;
  const { root } = project;
  const sources = new Map<string, string>();
  for (const path of new Set([...filesUnder(searched), ...(searched === root ? [] : filesUnder(root))])) {
    if (isGenerated(path, rename) || !(SCRIPT.test(path) || COMPONENT.test(path))) continue;
    const text = unsaved.get(path) ?? readText(reader, relativePath(root, path)) ?? "";
    if (path.endsWith("js") && text.length > LONGEST_SCRIPT) continue;
    if (SCRIPT.test(path)) {
      if (isInside(root, path) || text.includes(from) || namesPrompt(text, prompt))
        sources.set(typeScriptPath(path), text);
    } else if (text.includes(from) && /\bimport\b/.test(text) && namesPrompt(text, prompt))
      throw new Refusal(
        `${relativePath(root, path)} may call this prompt, and TypeScript cannot read that kind of file.`,
      );
  }
  return sources;
}

/** TypeScript that the app imports is no build output, even in a folder such as Remix's `.server`. */
export function importedSources(program: ts.Program, rename: AppRename): ts.SourceFile[] {
  return program
    .getSourceFiles()
    .filter(
      ({ fileName, isDeclarationFile }) =>
        isTypeScriptFile(fileName) &&
        !isDeclarationFile &&
        !fileName.includes("/node_modules/") &&
        isInside(rename.searched, fileName) &&
        !isGenerated(resolve(fileName), rename),
    );
}
