import { join, resolve } from "node:path";
import { sourceTree } from "../app-types/sources.js";
import { isInside, readBytes } from "../files/disk.js";
import { digestOfContent } from "../library/inputs.js";
import {
  locateProject,
  openProject,
  type Project,
  type ProjectOptions,
  relativePath,
} from "../project/project.js";
import { configCandidates } from "../project/read-config.js";
import type { Workspace } from "../workspace.js";
import { FollowedPaths } from "./followed-paths.js";
import { SourceFolders } from "./source-folders.js";

/**
 * - `config`: open the project again.
 * - `files`: the workspace has been told what changed, and needs an update.
 * - `unseen`: a change may have raised no event, as one does before a watch has started. Read every file again soon.
 */
export type Change = "config" | "files" | "unseen";

/** A missing import may be mended by a file in any folder or by an install, so it is looked for and not watched. */
const MISSING_IMPORT_INTERVAL_MS = 500;

const digestOfFile = (path: string): string => digestOfContent(readBytes(path, { limited: false }));

/** Watches all that a project depends on. It compiles nothing, and writes nothing. */
export class ProjectWatcher {
  readonly #paths: FollowedPaths;
  readonly #sourceFolders = new SourceFolders(() => this.#onChange("unseen"));
  /** The places where a config may stand, the modules that it imports and package.json, each with its content when it was loaded. */
  readonly #configFiles = new Map<string, string>();
  readonly #onChange: (change: Change) => void;
  readonly #search = setInterval(() => this.#findMissingImports(), MISSING_IMPORT_INTERVAL_MS).unref();
  #isMissingConfigImportFound: (() => boolean) | undefined;
  #workspace: Workspace | undefined;

  constructor(onChange: (change: Change) => void, onError: (error: unknown) => void) {
    this.#onChange = onChange;
    this.#paths = new FollowedPaths({
      onEvent: (path, isSave) => this.#report(path, isSave),
      onReady: () => onChange("unseen"),
      onError,
    });
  }

  /** As `openProject`. What the config imports is watched from the next `follow`, even if it fails to load. */
  open(options: ProjectOptions): Promise<Project> {
    const { base } = locateProject(resolve(options.cwd ?? "."), options.templates);
    const onFile = (path: string): void => void this.#configFiles.set(path, digestOfFile(path));
    for (const path of [...configCandidates(base), ...this.#configFiles.keys()]) onFile(path);
    this.#isMissingConfigImportFound = undefined;
    return openProject(options, {
      onFile,
      onMissing: (isFound) => void (this.#isMissingConfigImportFound = isFound),
    });
  }

  /** Call it after an update and after running the app's code, since both may read new files. */
  follow(workspace: Workspace): void {
    this.#workspace = workspace;
    const { project } = workspace;
    const elsewhere = workspace
      .inputFiles({ withTemplates: false })
      .filter((path) => !path.includes("node_modules/"))
      .map((path) => join(project.root, path));
    const configFiles = [...this.#configFiles.keys()].filter((path) => this.#isConfigFile(path));
    this.#paths.follow(project, [...configFiles, ...elsewhere]);
    const { folders } = sourceTree(workspace.cache.userTypes?.ambient.roots ?? [], project);
    this.#sourceFolders.follow(folders.map((folder) => join(project.root, folder)));
  }

  /** Whether the project must be opened again. Ask after an `unseen` change. */
  hasConfigChanged(): boolean {
    return [...this.#configFiles].some(
      ([path, digest]) => this.#isConfigFile(path) && digestOfFile(path) !== digest,
    );
  }

  close(): Promise<void> {
    clearInterval(this.#search);
    this.#sourceFolders.follow([]);
    return this.#paths.close();
  }

  /** A config may import generated code, whose changes are the result of a rebuild and no reason for one. */
  #isConfigFile(path: string): boolean {
    const project = this.#workspace?.project;
    const isOutput = project && isInside(project.out, path) && !isInside(project.out, project.root);
    return this.#configFiles.has(path) && !isOutput;
  }

  #report(path: string, isSave: boolean): void {
    const workspace = this.#workspace;
    if (isSave) workspace?.fileChanged(relativePath(workspace.project.root, path));
    else workspace?.anyFileChanged();
    this.#onChange(this.#isConfigFile(path) ? "config" : "files");
  }

  #findMissingImports(): void {
    const appCode = this.#workspace?.appCode;
    if (this.#isMissingConfigImportFound?.()) this.#onChange("config");
    else if (appCode?.isMissingFound?.()) {
      appCode.changed();
      this.#onChange("files");
    }
  }
}
