import { basename, dirname, join } from "node:path";
import { type FSWatcher, watch } from "chokidar";
import { isInside } from "../files/disk.js";
import type { Project } from "../project/project.js";

export interface PathEvents {
  /** `isSave` is for a file that was there before and still is. */
  onEvent(path: string, isSave: boolean): void;
  /** A watch has started. What changed before that raised no event. */
  onReady(): void;
  onError(error: unknown): void;
}

/** The templates folder may be the whole project. */
const UNWATCHED = ["node_modules", ".git"];

function isAmongTemplates({ templates, out }: Project, path: string): boolean {
  const isOutput = path !== templates && isInside(out, path) && !isInside(out, templates);
  return isInside(templates, path) && !UNWATCHED.includes(basename(path)) && !isOutput;
}

/**
 * Watches the templates folder, and files and folders elsewhere, which need not exist yet. It watches the folders that lead to
 * them, since a rename-style save or a re-created folder would end a watch on the file's own path.
 */
export class FollowedPaths {
  readonly #events: PathEvents;
  /** Two, so that a new import does not have the templates folder read again. */
  readonly #watches = new Map<"templates" | "elsewhere", { key: string; watcher: FSWatcher }>();

  constructor(events: PathEvents) {
    this.#events = events;
  }

  /** Takes the place of the call before. Paths are absolute. */
  follow(project: Project, paths: readonly string[]): void {
    const elsewhere = paths.filter((path) => !isAmongTemplates(project, path));
    this.#watch("templates", project, [project.templates]);
    this.#watch("elsewhere", project, [...new Set(elsewhere)].sort());
  }

  async close(): Promise<void> {
    await Promise.all(Array.from(this.#watches.values(), ({ watcher }) => watcher.close()));
  }

  /** Other paths get a new watcher, because chokidar tells when it is ready only for those that it starts with. */
  #watch(name: "templates" | "elsewhere", project: Project, paths: readonly string[]): void {
    const key = [project.out, ...paths].join("\0");
    const current = this.#watches.get(name);
    if (current?.key === key) return;
    void current?.watcher.close();

    const tops = new Set<string>();
    const wanted = new Set<string>();
    for (const path of paths) {
      const top = isInside(project.root, path) ? project.root : dirname(path);
      tops.add(top);
      wanted.add(top);
      for (let at = path; at !== top; at = dirname(at)) wanted.add(at);
    }
    const followed = new Set(paths);
    const isWanted = (path: string): boolean =>
      wanted.has(path) ||
      (name === "templates" ? isAmongTemplates(project, path) : followed.has(dirname(path)));
    const watcher = watch([...tops], {
      ignoreInitial: true,
      atomic: false,
      ignored: (path) => !isWanted(join(path)),
    })
      .on("all", (event, path) => this.#events.onEvent(join(path), event === "change"))
      .on("ready", () => this.#events.onReady())
      .on("error", (error) => this.#events.onError(error));
    this.#watches.set(name, { key, watcher });
  }
}
