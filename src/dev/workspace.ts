import { basename } from "node:path";
import { type Diagnostic, isError } from "../diagnostics/diagnostic.js";
import type { Library } from "../workspace/library/library.js";
import type { Project } from "../workspace/project/project.js";
import { reasonOf, UsageError } from "../workspace/usage-error.js";
import type { LibraryState, ShownDiagnostic } from "./api.js";
import { shownDiagnostic } from "./excerpt.js";
import { McpEndpoint } from "./mcp-endpoint.js";
import { Renames } from "./renames.js";
import { type Snapshot, summaryOf, takeSnapshot } from "./snapshot.js";

/** A broken partial may fail a thousand prompts. */
const MOST_ERRORS_SHOWN = 20;

/** The prompts that last loaded, and what is wrong with the files as they are now. */
export class Workspace {
  readonly mcp = new McpEndpoint();
  /** Each is called when `state` has changed. */
  readonly watchers = new Set<() => void>();
  snapshot: Snapshot | undefined;
  /** Of the last library with no errors. */
  #sound: Snapshot["prompts"] | undefined;
  #project: Project | undefined;
  #stale = false;
  #errors: ShownDiagnostic[] = [];
  #errorCount = 0;
  readonly #renames = new Renames();
  #fault: string | undefined;
  /** Outlasts the saves of templates, which go on compiling under the config before it. */
  #configFault: string | undefined;

  get served(): number {
    return this.#sound?.length ?? 0;
  }

  get state(): LibraryState {
    const { snapshot } = this;
    const project = this.#project;
    const loaded = Array.from(snapshot?.byName.values() ?? []);
    const isAllOld = this.#stale || this.#configFault !== undefined;
    return {
      project: project?.name ?? basename(project?.root ?? ""),
      prompts: snapshot ? loaded.map((one) => summaryOf(one, snapshot.project)) : [],
      renames: [...this.#renames.newNames],
      outdated: loaded.filter((one) => isAllOld || snapshot?.kept.has(one)).map(({ prompt }) => prompt.name),
      errors: this.#errors,
      errorCount: this.#errorCount,
      faults: [this.#configFault, this.#fault].filter((fault) => fault !== undefined),
    };
  }

  /** Shows what is sound in the library, and serves it over MCP if all is. What it throws, the page is told of too. */
  async load(library: Library, diagnostics: readonly Diagnostic[]): Promise<void> {
    if (library.project !== this.#project) this.#configFault = undefined;
    this.#project = library.project;
    const errors = diagnostics.filter(isError);
    this.#errors = errors
      .slice(0, MOST_ERRORS_SHOWN)
      .map((error) => shownDiagnostic(error, library.project.cwd));
    this.#errorCount = errors.length;
    this.#fault = undefined;
    let isLoaded = false;
    try {
      this.snapshot = await takeSnapshot(library, this.snapshot);
      this.#renames.follow(this.snapshot.byName);
      // The preview works even where `/mcp` cannot start, as when its token is not set here.
      isLoaded = true;
      if (!library.failed) this.#sound = this.snapshot.prompts;
      // A broken template holds back the prompts, but not a change of settings, which may add a token.
      if (this.#sound) await this.mcp.serve({ ...this.snapshot, prompts: this.#sound });
    } catch (error) {
      // Most likely it follows from the errors, as when the config imports code that could not be generated.
      if (library.failed && !isLoaded) return;
      this.#fault = reasonOf(error);
      throw error;
    } finally {
      this.#stale = !isLoaded;
      this.#announce();
    }
  }

  /** For what stopped the templates from being compiled at all. */
  fail(error: unknown): void {
    if (error instanceof UsageError) this.#configFault = error.message;
    else this.#fault = reasonOf(error);
    this.#announce();
  }

  #announce(): void {
    for (const watcher of this.watchers) watcher();
  }
}
