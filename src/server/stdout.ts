import type { Writable } from "node:stream";

let reserved: Writable | undefined;

/** Sends whatever is written to stdout from now on to stderr, and gives the one stream that still reaches it. */
export function reserveStdout(): Writable {
  if (reserved) return reserved;
  const { stdout, stderr } = process;
  const write = stdout.write.bind(stdout);
  stdout.write = stderr.write.bind(stderr);
  const output = new (process.getBuiltinModule("node:stream").Writable)({
    // A failure arrives as stdout's own event, so that its earlier listeners hear of it first.
    write: (chunk: Uint8Array, _, done) => void write(chunk, (error) => error ?? done()),
  });
  stdout.on("error", (error: Error) => output.destroy(error));
  // The transport adds a listener for each reply that waits its turn.
  return (reserved = output.setMaxListeners(0));
}
