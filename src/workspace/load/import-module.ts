// Runs the user's own TypeScript and JavaScript as it is now, and not as it was when this process first imported it.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, isAbsolute, join } from "node:path";
import { fileURLToPath } from "node:url";
import type { Jiti, ModuleCache } from "jiti";
import { isList, isRecord } from "../../runtime/schema.js";
import { errorCode, isInside } from "../files/disk.js";
import { reasonOf, UsageError } from "../usage-error.js";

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

const nodeRequire = createRequire(import.meta.url);

/** promptbars itself is outside node_modules when it is linked. */
export const isUsers = (path: string): boolean =>
  !/[\\/]node_modules[\\/]/.test(path) && !isInside(dirname(fileURLToPath(import.meta.url)), path);

const isTypeScript = (path: string): boolean => /\.[cm]?tsx?$/.test(path);

/** A file that is taken for the wrong kind still runs: Node can `require` an ES module, and jiti can run CommonJS. */
const isCommonJs = (path: string, source: string): boolean =>
  path.endsWith(".cjs") || (path.endsWith(".js") && !/^\s*(?:import|export)[\s{*"']/m.test(source));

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

/** Reports the JSON and CommonJS files that Node has cached since `before`, and has it read them again next time. */
function uncache(before: ReadonlySet<string>, listener: ImportListener | undefined): void {
  for (const path of Object.keys(nodeRequire.cache)) {
    if (before.has(path) || !isUsers(path)) continue;
    listener?.onFile(path);
    delete nodeRequire.cache[path];
  }
}

/** As `import` sees a CommonJS module, and still as `require` does. */
function withDefault(exports: unknown): unknown {
  if (!(exports instanceof Object) || !Object.isExtensible(exports))
    return Object.assign({}, exports, { default: exports });
  return "default" in exports ? exports : Object.defineProperty(exports, "default", { value: exports });
}

/**
 * jiti compiles TypeScript afresh, but hands JavaScript to Node, whose ES modules are never read twice. jiti looks in
 * its cache before it loads a file, so this cache sees every file, and stands in for Node where it is the user's.
 */
function freshLoader(jiti: Jiti, listener: ImportListener | undefined): (path: string) => unknown {
  const cache = new Proxy<ModuleCache>(
    {},
    {
      get(started, path) {
        if (typeof path !== "string") return undefined;
        if (!isUsers(path)) return started[path];
        listener?.onFile(path);
        if (started[path] || isTypeScript(path)) return started[path];
        return {
          get exports() {
            return load(path);
          },
        };
      },
    },
  );
  function load(path: string): unknown {
    const source = readFileSync(path, "utf8");
    return isCommonJs(path, source)
      ? withDefault(nodeRequire(path))
      : jiti.evalModule(source, { filename: path, cache, async: true, forceTranspile: true });
  }
  return load;
}

/** The import that Node's error is about. */
function missingImport(error: unknown): { specifier: string; importer: string } | undefined {
  if (errorCode(error) !== "MODULE_NOT_FOUND" || !isRecord(error) || !isList(error["requireStack"]))
    return undefined;
  const [importer] = error["requireStack"];
  const specifier = /'(.+)'/.exec(reasonOf(error))?.[1];
  return specifier && typeof importer === "string" ? { specifier, importer } : undefined;
}

export const cannotLoad = (specifier: string, error: unknown): UsageError =>
  new UsageError(`${specifier} cannot be loaded: ${reasonOf(error)}`, { cause: error });

/** `specifier` is an absolute path or a package's name. */
export async function importModule(
  specifier: string,
  { root, listener }: ImportOptions,
): Promise<Readonly<Record<string, unknown>>> {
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
  const cached = new Set(Object.keys(nodeRequire.cache));
  try {
    const jiti = createJiti(isAbsolute(specifier) ? specifier : join(root, "index.ts"), options);
    const path = fileURLToPath(jiti.esmResolve(specifier));
    if (isUsers(path)) listener?.onFile(path);
    const isReloaded = isUsers(path) && !path.endsWith(".json");
    const exports: unknown = await (isReloaded ? freshLoader(jiti, listener)(path) : jiti.import(path));
    return isRecord(exports) ? exports : {};
  } catch (error) {
    const missing = missingImport(error);
    if (missing)
      listener?.onMissing(() =>
        Boolean(createJiti(missing.importer, options).esmResolve(missing.specifier, { try: true })),
      );
    // A JSON file that does not parse never reaches Node's cache.
    const unparsed = error instanceof SyntaxError && /^(.+\.json): /.exec(error.message)?.[1];
    if (unparsed) listener?.onFile(unparsed);
    throw cannotLoad(specifier, error);
  } finally {
    uncache(cached, listener);
  }
}
