/** Takes one measurement. It does its own timing, so that it can prepare and clean up off the clock. */
export type Sampler = () => number | Promise<number>;

/** Samples the contestants in turn, starting each round with the next one, and gives each one's median. */
export async function race<Name extends string>(
  rounds: number,
  contestants: Record<Name, Sampler>,
): Promise<(name: Name) => number> {
  const lanes = Object.entries<Sampler>(contestants).map(([name, sample]) => ({
    name,
    sample,
    samples: new Array<number>(),
  }));
  for (let round = 0; round < rounds; round++) {
    const first = round % lanes.length;
    for (const lane of [...lanes.slice(first), ...lanes.slice(0, first)])
      lane.samples.push(await lane.sample());
  }
  return (name) => median(lanes.find((lane) => lane.name === name)?.samples ?? []);
}

function median(samples: readonly number[]): number {
  const sorted = samples.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? NaN) + (sorted[Math.ceil(middle)] ?? NaN)) / 2;
}

export function geometricMean(values: readonly number[]): number {
  return Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
}

/** In milliseconds. */
export async function elapsed(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** Milliseconds for one call, when it is made over and over for `duration` milliseconds. */
export async function perCall(duration: number, call: () => unknown): Promise<number> {
  const start = performance.now();
  let calls = 0;
  for (; performance.now() - start < duration; calls++) await call();
  return (performance.now() - start) / calls;
}
