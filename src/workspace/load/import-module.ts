// Runs the user's own TypeScript and JavaScript as it is now, and not as it was when this process first imported it.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, isAbsolute, join } from "node:path";
import { fileURLToPath } from "node:url";
import { isList, isRecord } from "../../runtime/schema.js";
import { errorCode } from "../files/disk.js";
import { reasonOf, UsageError } from "../usage-error.js";
import { cachedByNode, freshLoader, isUsers, uncache } from "./fresh-loader.js";

export type Exports = Readonly<Record<string, unknown>>;

/** How a watcher learns what a module depends on, whether or not it loads. */
export interface ImportListener {
  /** Called with the absolute path of each file outside node_modules that is loaded, also by a later `import()`. */
  onFile(path: string): void;
  /** Called for an import that cannot be found. `isFound` looks for it again, and runs no code. */
  onMissing(isFound: () => boolean): void;
}

export interface ImportOptions {
  /** The project's root, whose tsconfig gives the `paths`. */
  root: string;
  listener?: ImportListener | undefined;
}

/** From this copy, so that a config loads before promptbars is installed in the project. */
const loadOwnModules = async () => ({
  promptbars: await import("../../index.js"),
  "promptbars/config": await import("../project/config.js"),
});

/** jiti reads only a file named tsconfig.json, while Vite's templates keep the app's `paths` in tsconfig.app.json. */
function tsconfigFolder(root: string): string | true {
  if (!existsSync(join(root, "tsconfig.app.json"))) return true;
  const both = ["tsconfig.json", "tsconfig.app.json"].map((name) => join(root, name)).filter(existsSync);
  const path = join(root, "node_modules/.cache/promptbars/paths/tsconfig.json");
  const text = JSON.stringify({ extends: both });
  try {
    mkdirSync(dirname(path), { recursive: true });
    if (!existsSync(path) || readFileSync(path, "utf8") !== text) writeFileSync(path, text);
    return dirname(path);
  } catch {
    // In a read-only project, only a module that needs those paths fails, and its error names the import.
    return true;
  }
}

/** The import that Node's error is about. */
function missingImport(error: unknown): { specifier: string; importer: string } | undefined {
  if (errorCode(error) !== "MODULE_NOT_FOUND" || !isRecord(error) || !isList(error["requireStack"]))
    return undefined;
  const [importer] = error["requireStack"];
  const specifier = /'(.+)'/.exec(reasonOf(error))?.[1];
  return specifier && typeof importer === "string" ? { specifier, importer } : undefined;
}

/** `specifier` is an absolute path or a package's name. */
export async function importModule(specifier: string, { root, listener }: ImportOptions): Promise<Exports> {
  const [{ createJiti }, virtualModules] = await Promise.all([import("jiti"), loadOwnModules()]);
  const options = {
    moduleCache: false,
    // The cache holds code that is run, and jiti would keep it in the temporary folder that all users share.
    fsCache: existsSync(join(root, "node_modules")) && join(root, "node_modules/.cache/promptbars/modules"),
    interopDefault: false,
    jsx: true,
    tsconfigPaths: tsconfigFolder(root),
    virtualModules,
  };
  const cached = cachedByNode();
  const onFile = (path: string): void => listener?.onFile(path);
  try {
    const jiti = createJiti(isAbsolute(specifier) ? specifier : join(root, "index.ts"), options);
    const path = fileURLToPath(jiti.esmResolve(specifier));
    if (isUsers(path)) onFile(path);
    const isReloaded = isUsers(path) && !path.endsWith(".json");
    const exports: unknown = await (isReloaded ? freshLoader(jiti, onFile)(path) : jiti.import(path));
    return isRecord(exports) ? exports : {};
  } catch (error) {
    const missing = missingImport(error);
    if (missing)
      listener?.onMissing(() =>
        Boolean(createJiti(missing.importer, options).esmResolve(missing.specifier, { try: true })),
      );
    // A JSON file that does not parse never reaches Node's cache.
    const unparsed = error instanceof SyntaxError && /^(.+\.json): /.exec(error.message)?.[1];
    if (unparsed) onFile(unparsed);
    throw new UsageError(`${specifier} cannot be loaded: ${reasonOf(error)}`, { cause: error });
  } finally {
    uncache(cached, onFile);
  }
}
