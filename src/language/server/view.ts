// A workspace as the features see it.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import type { Host, Layout } from "../../compiler/host.js";
import { type CheckedPrompt, checkFile } from "../../compiler/index.js";
import { isPartialPath } from "../../compiler/names.js";
import type { Workspace } from "../../workspace/workspace.js";
import type { Document, ProjectView } from "../document.js";

/** A partial may have thousands of prompts that include it, and a few tell what its names mean. */
const MOST_READERS = 20;

function listFolder(folder: string): string[] {
  try {
    return readdirSync(folder, { withFileTypes: true })
      .filter(({ name }) => !name.startsWith(".") && name !== "node_modules")
      .map((entry) => (entry.isDirectory() ? `${entry.name}/` : entry.name));
  } catch {
    // Its name is half typed.
    return [];
  }
}

/** It lasts for one request. */
function viewOf(workspace: Workspace, host: Host, layout: Layout): ProjectView {
  const checked = new Map<string, CheckedPrompt>();
  const withTexts = (texts: ReadonlyMap<string, string>): Host => ({
    ...host,
    read(path) {
      const text = texts.get(path);
      return text === undefined ? host.read(path) : Buffer.from(text);
    },
  });
  return {
    host,
    layout,
    check(path, texts) {
      if (texts) return checkFile(path, withTexts(texts), layout);
      const prompt = checked.get(path) ?? checkFile(path, host, layout);
      checked.set(path, prompt);
      return prompt;
    },
    readSource(path) {
      const bytes = workspace.files.read(path);
      return { path, text: "failure" in bytes ? "" : new TextDecoder().decode(bytes) };
    },
    promptsReading: (path) => workspace.dependents(path).filter((reader) => !isPartialPath(reader)),
    list: (folder) => listFolder(join(workspace.project.root, folder)),
  };
}

/** Nothing is checked until a feature asks for it, and most requests in the frontmatter never do. */
export function documentOf(workspace: Workspace, host: Host, layout: Layout, path: string): Document {
  const project = viewOf(workspace, host, layout);
  const readers = isPartialPath(path) ? project.promptsReading(path).slice(0, MOST_READERS) : [path];
  return {
    source: project.readSource(path),
    project,
    get own() {
      return project.check(path);
    },
    get readers() {
      return readers.map((reader) => project.check(reader));
    },
  };
}
