// Keeps the user's own files out of Node's caches, so that each load sees them as they are now.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import type { Jiti, ModuleCache } from "jiti";
import { isInside } from "../files/disk.js";

type OnFile = (path: string) => void;

const nodeRequire = createRequire(import.meta.url);

/** promptbars itself is outside node_modules when it is linked. */
export const isUsers = (path: string): boolean =>
  !/[\\/]node_modules[\\/]/.test(path) && !isInside(dirname(fileURLToPath(import.meta.url)), path);

const isTypeScript = (path: string): boolean => /\.[cm]?tsx?$/.test(path);

/** A file that is taken for the wrong kind still runs: Node can `require` an ES module, and jiti can run CommonJS. */
const isCommonJs = (path: string, source: string): boolean =>
  path.endsWith(".cjs") || (path.endsWith(".js") && !/^\s*(?:import|export)[\s{*"']/m.test(source));

export const cachedByNode = (): Set<string> => new Set(Object.keys(nodeRequire.cache));

/** Reports the JSON and CommonJS files that Node has cached since `before`, and has it read them again next time. */
export function uncache(before: ReadonlySet<string>, onFile: OnFile): void {
  for (const path of Object.keys(nodeRequire.cache)) {
    if (before.has(path) || !isUsers(path)) continue;
    onFile(path);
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
export function freshLoader(jiti: Jiti, onFile: OnFile): (path: string) => unknown {
  // jiti compiles what is required by itself, and a stand-in would give the caller a promise.
  let openRequires = 0;
  const counted: ProxyHandler<NodeJS.Require> = {
    apply(require, self, parameters): unknown {
      openRequires++;
      try {
        return Reflect.apply(require, self, parameters);
      } finally {
        openRequires--;
      }
    },
  };
  const cache = new Proxy<ModuleCache>(
    {},
    {
      set(started, path, module: { require: NodeJS.Require }) {
        module.require = new Proxy(module.require, counted);
        return Reflect.set(started, path, module);
      },
      get(started, path) {
        if (typeof path !== "string") return undefined;
        if (!isUsers(path)) return started[path];
        onFile(path);
        if (started[path] || isTypeScript(path) || openRequires > 0) return started[path];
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
