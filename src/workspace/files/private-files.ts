// Which files must not be copied into generated code, a bundle or a skill, since they may hold secrets.
import { existsSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { basename, dirname, join, posix, resolve } from "node:path";
import ignore, { type Ignore } from "ignore";
import { type Project, relativePath } from "../project/project.js";
import { isInside, readBytes } from "./disk.js";
import { git } from "./git.js";

/** Refused even where other hidden files are not. */
const KNOWN_SECRETS =
  /^\.(?:env(?!.*\.(?:example|sample|template)$).*|dev\.vars|npmrc|netrc|pypirc|pgpass|git-credentials|ssh|aws|gnupg|kube|docker)$/i;

/** The files beside `.gitignore` whose patterns hold for a whole repository, the weaker first. */
function excludeFiles(top: string): string[] {
  const personal =
    git(top, ["config", "--path", "core.excludesFile"]) ??
    join(process.env["XDG_CONFIG_HOME"] || join(homedir(), ".config"), "git/ignore");
  const local = git(top, ["rev-parse", "--git-path", "info/exclude"]) ?? ".git/info/exclude";
  return [personal, local].map((path) => resolve(top, path));
}

/** From the file system's root down to the folder that holds `path`. */
function foldersAbove(path: string): string[] {
  const parent = dirname(path);
  return parent === path ? [] : [...foldersAbove(parent), parent];
}

const isRepository = (folder: string): boolean => existsSync(join(folder, ".git"));

/** It keeps what git and the ignore files have said, so make a new one when they may have changed. */
export class PrivateFiles {
  readonly #project: Project;
  readonly #allowed: ReadonlySet<string>;
  /** By the folder that they hold for. */
  readonly #patterns = new Map<string, Ignore>();
  /** By the top of their repository. */
  readonly #tracked = new Map<string, Set<string>>();

  constructor(project: Project) {
    this.#project = project;
    this.#allowed = new Set(
      project.config.allowFiles?.map((path) => posix.normalize(path.replaceAll("\\", "/"))),
    );
  }

  /** Each `.gitignore` that was read or looked for, as an absolute path. */
  ignoreFiles(): string[] {
    return Array.from(this.#patterns.keys(), (folder) => join(folder, ".gitignore"));
  }

  /**
   * Why an existing file is private, if it is. A link is judged by its own name and by its target's.
   * `path` starts at `from`, which is by default the project's root.
   */
  refusal(
    path: string,
    { allowsHidden = false, from = this.#project.root } = {},
  ): { reason: string; hint: string } | undefined {
    const root = realpathSync.native(from);
    const target = relativePath(root, realpathSync.native(join(root, path)));
    for (const candidate of new Set([path, target])) {
      const reason = this.#allowed.has(candidate) ? undefined : this.#reason(root, candidate, allowsHidden);
      if (reason)
        return {
          reason: candidate === path ? reason : `it leads to "${target}", and ${reason}`,
          hint: `If it holds no secret, add ${JSON.stringify(candidate)} to allowFiles in promptbars.config.ts.`,
        };
    }
    return undefined;
  }

  #reason(root: string, path: string, allowsHidden: boolean): string | undefined {
    const folders = path.split("/");
    const isHidden = (name = ""): boolean => (allowsHidden ? KNOWN_SECRETS.test(name) : name.startsWith("."));
    if (isHidden(folders.pop())) return "it is a hidden file";
    if (folders.some((name) => name.toLowerCase() === ".git")) return "it is one of git's own files";
    // `.github` is made to be published, and must work in a copy of the project that has no repository.
    const hidden = folders.find((name) => isHidden(name) && name !== ".github");
    const reason = this.#isIgnored(root, join(root, path))
      ? "git ignores it"
      : hidden && `it is in the hidden folder ${hidden}, and git does not track it`;
    return reason && !this.#isTracked(join(root, path)) ? reason : undefined;
  }

  #isTracked(path: string): boolean {
    const place = join(realpathSync.native(dirname(path)), basename(path));
    const top = foldersAbove(place).findLast(isRepository);
    if (top === undefined) return false;
    const tracked = this.#tracked.get(top) ?? new Set(git(top, ["ls-files", "-z"])?.normalize().split("\0"));
    this.#tracked.set(top, tracked);
    return tracked.has(relativePath(top, place).normalize());
  }

  #isIgnored(root: string, path: string): boolean {
    const above = foldersAbove(path);
    const top = above.findLast(isRepository);
    const from = (start: string): string[] => above.slice(above.indexOf(start));
    // A repository that ignores the whole project, as one of a home folder may, says nothing about the files in it.
    const isOutsideRepository =
      top === undefined ||
      (!isInside(root, top) &&
        this.#matches([...foldersAbove(root).slice(above.indexOf(top)), root], undefined));
    return this.#matches(from(isOutsideRepository ? root : top), path);
  }

  /** Whether one of the nested `folders` after the first is ignored, or else the `file` in the last of them. */
  #matches(folders: readonly string[], file: string | undefined): boolean {
    const entries = [...folders.slice(1), ...(file === undefined ? [] : [file])];
    return entries.some((entry, depth) => {
      // The nearest `.gitignore` that mentions the entry decides.
      for (const folder of folders.slice(0, depth + 1).reverse()) {
        const path = relativePath(folder, entry) + (entry === file ? "" : "/");
        const { ignored, unignored } = this.#patternsOf(folder).test(path);
        if (ignored || unignored) return ignored;
      }
      return false;
    });
  }

  #patternsOf(folder: string): Ignore {
    let patterns = this.#patterns.get(folder);
    if (patterns) return patterns;
    patterns = ignore({ allowRelativePaths: true });
    for (const path of [...(isRepository(folder) ? excludeFiles(folder) : []), join(folder, ".gitignore")]) {
      const bytes = readBytes(path);
      if (!("failure" in bytes)) patterns.add(new TextDecoder().decode(bytes));
    }
    this.#patterns.set(folder, patterns);
    return patterns;
  }
}
