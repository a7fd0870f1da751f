// Skills over MCP, on the SDK's own extension. A caller sees the skill of each prompt that it may use.
import { McpServer, type Resource } from "@modelcontextprotocol/server";
import {
  DIRECTORY_MIME_TYPE,
  type Skill,
  skillEntry,
  type SkillReadResult,
  SkillsExtension,
  type SkillSource,
} from "@modelcontextprotocol/server/ext/skills";
import { lookup as mimeTypeOf } from "mrmime";
import { isUtf8 } from "node:buffer";
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import type { NewServer } from "../server/options.js";
import { pageOf } from "../server/paging.js";
import type { Library } from "../workspace/library/library.js";
import { type FileContent, type SkillFolder, skillFolders } from "./folders.js";

interface ServedSkill extends SkillFolder {
  entry: Skill;
}

const SCHEME = "skill://";

const uriOf = (name: string, path: string): string =>
  SCHEME + [name, ...path.split("/")].map(encodeURIComponent).join("/");

function splitUri(uri: string): [name: string, path: string] {
  try {
    const [name = "", ...path] = uri.startsWith(SCHEME) ? uri.slice(SCHEME.length).split("/") : [];
    return [name, path.map(decodeURIComponent).join("/")];
  } catch {
    return ["", ""];
  }
}

function readResult(path: string, { content }: FileContent): SkillReadResult {
  const guessed = mimeTypeOf(path);
  if (typeof content !== "string" && !isUtf8(content))
    return { bytes: content, mimeType: guessed ?? "application/octet-stream" };
  // By its extension alone, a .ts file would be a video.
  return {
    text: content.toString(),
    mimeType: guessed && !guessed.startsWith("video/") ? guessed : "text/plain",
  };
}

/** The files and folders directly inside one. */
function childrenOf({ name, files }: ServedSkill, folder: string): Resource[] {
  const prefix = folder ? `${folder}/` : "";
  const children = new Map<string, Resource>();
  for (const [path, file] of files) {
    if (!path.startsWith(prefix)) continue;
    const [child = "", inside] = path.slice(prefix.length).split("/");
    const mimeType = inside === undefined ? readResult(path, file).mimeType : DIRECTORY_MIME_TYPE;
    children.set(child, { uri: uriOf(name, prefix + child), name: child, ...(mimeType && { mimeType }) });
  }
  return [...children.values()];
}

export class ServedSkills {
  #byName = new Map<string, ServedSkill>();
  #byPrompt = new Map<string, ServedSkill>();

  /** With any diagnostic, the skills stay as they were. */
  async load(library: Library): Promise<Diagnostic[]> {
    const { folders, diagnostics } = await skillFolders(library, library.prompts);
    if (diagnostics.length > 0) return diagnostics;
    const skills: ServedSkill[] = [];
    for (const folder of folders.filter(({ target }) => target === "agents")) {
      const files = Object.fromEntries(Array.from(folder.files, ([path, { content }]) => [path, content]));
      skills.push({ ...folder, entry: await skillEntry(folder.name, files) });
    }
    this.#byName = new Map(skills.map((skill) => [skill.name, skill]));
    this.#byPrompt = new Map(skills.map((skill) => [skill.prompt, skill]));
    return [];
  }

  /** The extension needs the SDK's high-level server. The prompts' handlers then replace that server's own. */
  readonly newServer: NewServer = (info, options, { service, settings }, caller) => {
    const find = (uri: string): [ServedSkill | undefined, path: string] => {
      const [name, path] = splitUri(uri);
      const skill = this.#byName.get(name);
      return [skill && service.library.find(skill.prompt, caller) ? skill : undefined, path];
    };
    const visible = (): ServedSkill[] =>
      service.library.visibleTo(caller).flatMap(({ name }) => this.#byPrompt.get(name) ?? []);
    const source: SkillSource = {
      async list({ cursor }) {
        const { items, ...next } = pageOf(visible(), cursor, settings.pageSize);
        return { skills: items.map(({ entry }) => entry), ...next };
      },
      async get(uri) {
        const [skill, path] = find(uri);
        return path === "SKILL.md" ? skill?.entry : undefined;
      },
      async read(uri, { mcpReq: { signal } }) {
        const [skill, path] = find(uri);
        const file = skill?.files.get(path);
        if (!skill || !file) return undefined;
        return service.readSkillFile({ name: skill.prompt, caller, signal }, path, () =>
          readResult(path, file),
        );
      },
      async readDirectory(uri) {
        const [skill, path] = find(uri);
        const resources = skill ? childrenOf(skill, path) : [];
        return resources.length > 0 ? { resources } : undefined;
      },
      listResources: async () =>
        visible().map(({ name, entry: { uri, frontmatter } }) => ({
          uri,
          name,
          description: frontmatter.description,
          mimeType: "text/markdown",
        })),
    };
    return new McpServer(info, { ...options, extensions: [new SkillsExtension({ source })] }).server;
  };
}
