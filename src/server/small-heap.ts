/** From this many prompts, the memory is worth more than the throughput. */
export const LARGE_LIBRARY = 3000;

/**
 * V8 lets a heap grow to several times what is alive, which a large library makes hundreds of megabytes. Holding it down
 * costs about a fifth of the throughput over HTTP. Only for a process that is the server and nothing else.
 */
export function keepHeapSmall(): void {
  process.getBuiltinModule("node:v8").setFlagsFromString("--optimize-for-size");
}
