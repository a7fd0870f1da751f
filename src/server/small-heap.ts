const LARGE_LIBRARY = 3000;

/**
 * V8 lets a heap grow to several times what is alive, which a large library makes hundreds of megabytes. Holding it down
 * costs about a third of the throughput over HTTP, so a small library is left alone.
 */
export function heapFlagsFor(prompts: number): string | undefined {
  return prompts >= LARGE_LIBRARY ? "--optimize-for-size --semi-space-growth-factor=1" : undefined;
}

/** Only for a process that is the server and nothing else. The sooner, the less the heap has grown. */
export function keepHeapSmall(prompts: number): void {
  const flags = heapFlagsFor(prompts);
  if (flags) process.getBuiltinModule("node:v8").setFlagsFromString(flags);
}
