const LARGE_LIBRARY = 3000;

/**
 * V8 lets a heap grow to several times what is alive, which a large library makes hundreds of megabytes. Holding it down
 * costs about a fifth of the throughput over HTTP, so a small library is left alone. Only for a process that is the
 * server and nothing else.
 */
export function keepHeapSmall(prompts: number): void {
  if (prompts >= LARGE_LIBRARY) process.getBuiltinModule("node:v8").setFlagsFromString("--optimize-for-size");
}
