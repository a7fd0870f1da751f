import { randomUUID } from "node:crypto";
import { relativePath } from "../project/project.js";
import { type Exports, importModule, type ImportOptions } from "./import-module.js";

/** The app's modules that are run for prompts, such as the helpers. */
export class AppCode {
  /** Changes whenever one of the app's files does, so that what was loaded under another version is loaded again. */
  version = randomUUID();
  /** Every file that has been run, from the project's root. */
  readonly files = new Set<string>();
  /** Set after an import could not be found. It tells whether it can be now. */
  isMissingFound: (() => boolean) | undefined;
  readonly #root: string;
  readonly #onFile: (path: string) => void;

  constructor(root: string, onFile: (path: string) => void) {
    this.#root = root;
    this.#onFile = onFile;
  }

  /** For a loader, so that the files which it runs are followed. */
  get options(): ImportOptions {
    const listener = {
      onFile: (absolute: string): void => {
        const path = relativePath(this.#root, absolute);
        this.files.add(path);
        this.#onFile(path);
      },
      onMissing: (isFound: () => boolean): void => void (this.isMissingFound = isFound),
    };
    return { root: this.#root, listener };
  }

  /** `specifier` is an absolute path, or a package's name. */
  import(specifier: string): Promise<Exports> {
    return importModule(specifier, this.options);
  }

  changed(): void {
    this.version = randomUUID();
    this.isMissingFound = undefined;
  }
}
