import { PromptRefusal } from "./failure.js";
import type { Resolver } from "./links.js";

/**
 * Resolves `file:` links to files under `root`: `file:///src/app.ts` is `<root>/src/app.ts`. It refuses `..`,
 * dotfiles, symbolic links and anything but a regular file.
 *
 * @example
 * defineServer({ prompts, resolvers: { file: fileResolver(new URL("./src", import.meta.url)) } });
 */
export function fileResolver(root: string | URL): Resolver {
  // Not imported, so that a bundle for a runtime with no file system has nothing to trip over.
  const fs = process.getBuiltinModule("node:fs");
  const paths = process.getBuiltinModule("node:path");
  const { isUtf8 } = process.getBuiltinModule("node:buffer");
  const { buffer } = process.getBuiltinModule("node:stream/consumers");
  const base = fs.realpathSync.native(root);

  return async (uri, { maxBytes }) => {
    const path = paths.join(base, ...segmentsOf(uri));
    // One answer for a link and for a missing file, so that nothing is learnt of what lies behind a link.
    const missing = new PromptRefusal("There is no such file. Symbolic links are not followed.");
    const real = await fs.promises.realpath(path).catch(() => undefined);
    if (real !== path) throw missing;
    // Without O_NONBLOCK, opening a named pipe would wait for a writer.
    const { O_RDONLY, O_NOFOLLOW, O_NONBLOCK } = fs.constants;
    const file = await fs.promises.open(path, O_RDONLY | O_NOFOLLOW | O_NONBLOCK);
    try {
      if (!(await file.stat()).isFile()) throw missing;
      // `end` is inclusive: one byte too many is enough to have the file refused. So the read is short, and needs no
      // signal: given an aborted one, Node 20 emits an error that nothing can listen for, which ends the process.
      const bytes = await buffer(file.createReadStream({ end: maxBytes, autoClose: false }));
      const { lookup } = await import("mrmime");
      const mimeType = lookup(path);
      if (!isUtf8(bytes) || bytes.includes(0)) return { content: bytes, mimeType };
      // By their extensions alone, TypeScript is video and Rust is XML.
      const isTextType = mimeType !== undefined && /^text\/|[/+]json$|\/xml$|svg/.test(mimeType);
      return { content: bytes.toString(), mimeType: isTextType ? mimeType : undefined };
    } finally {
      await file.close();
    }
  };
}

/** Reads the URI as written, because `new URL` would quietly resolve `..`. */
function segmentsOf(uri: string): string[] {
  let path: string;
  try {
    path = decodeURIComponent(uri.slice(uri.indexOf(":") + 1));
  } catch {
    throw new PromptRefusal("The file's path has a malformed percent escape.");
  }
  const segments = path.split(/[/\\]/).filter((segment) => segment !== "" && segment !== ".");
  if (segments.some((segment) => segment.startsWith(".")))
    throw new PromptRefusal('The file\'s path may not hold ".." or a name that starts with a dot.');
  return segments;
}
