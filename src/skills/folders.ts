// A library's skills with the content of every file, ready to be written or served.
import { readFileSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import type { SkillFile } from "../compiler/targets/skill/compiled-skill.js";
import type { SkillTarget } from "../compiler/targets/skill/hosts.js";
import { faults } from "../diagnostics/catalogue.js";
import { type Diagnostic, inFile } from "../diagnostics/diagnostic.js";
import { PrivateFiles } from "../workspace/files/private-files.js";
import { type CompiledPrompt, fromWorkingDirectory, type Library } from "../workspace/library/library.js";
import { reasonOf } from "../workspace/usage-error.js";
import { bundleAppCode } from "./app-code.js";

export interface FileContent {
  content: string | Buffer;
  isExecutable?: boolean;
}

export interface SkillFolder {
  target: SkillTarget;
  name: string;
  /** The name of the prompt, which the skill's is made from. */
  prompt: string;
  /** By path in the folder. SKILL.md is the first. */
  files: Map<string, FileContent>;
}

/** Built with the package, so that it is the same bytes wherever one version is installed. */
function readScriptRuntime(): string {
  const manifest = createRequire(import.meta.url).resolve("promptbars/package.json");
  return readFileSync(join(dirname(manifest), "dist/skill-runtime.js"), "utf8");
}

/** Reads or builds each distinct file once, however many folders hold it. */
function contentReader(library: Library): (file: SkillFile) => FileContent | Promise<FileContent> {
  const { project } = library;
  const privateFiles = new PrivateFiles(project);
  const known = new Map<string, FileContent | Promise<FileContent>>();
  const once = (
    key: string,
    make: () => FileContent | Promise<FileContent>,
  ): FileContent | Promise<FileContent> => {
    const content = known.get(key) ?? make();
    known.set(key, content);
    return content;
  };
  return (file) => {
    switch (file.kind) {
      case "text":
        return { content: file.text };
      case "binary":
        return { content: Buffer.from(file.base64, "base64") };
      case "runtime":
        return once("runtime", () => ({ content: readScriptRuntime() }));
      case "app-code":
        return once(JSON.stringify(file.imports), async () => ({
          content: await bundleAppCode(library, file.imports, privateFiles),
        }));
      case "copy": {
        const path = join(project.root, file.source);
        return once(`copy:${path}`, () => ({
          content: readFileSync(path),
          isExecutable: (statSync(path).mode & 0o100) !== 0,
        }));
      }
    }
  };
}

/** With any diagnostic, the folders are not to be used. */
export async function skillFolders(
  library: Library,
  prompts: readonly CompiledPrompt[],
): Promise<{ folders: SkillFolder[]; diagnostics: Diagnostic[] }> {
  const contentOf = contentReader(library);
  const owners = new Map<string, string>();
  const folders: SkillFolder[] = [];
  const found: Diagnostic[] = [];
  for (const { skill, path, name: prompt } of prompts) {
    if (!skill) continue;
    const owner = owners.get(skill.name);
    if (owner) found.push(inFile(path, faults.duplicatePrompt(`skill name, "${skill.name}"`, path, owner)));
    owners.set(skill.name, path);
    try {
      for (const [target, compiled] of skill.folders) {
        const files = new Map<string, FileContent>();
        for (const [name, file] of compiled) files.set(name, await contentOf(file));
        folders.push({ target, name: skill.name, prompt, files });
      }
    } catch (error) {
      const hint = "Mend that, or leave the prompt out with `skill: false`.";
      found.push(
        inFile(path, faults.invalidSkill(`The skill's files cannot be made: ${reasonOf(error)}`, hint)),
      );
    }
  }
  return { folders, diagnostics: fromWorkingDirectory(library.project, found) };
}
