import fc from "fast-check";

/** Seeded choices, for generators that depend on what they have chosen so far. */
export function chooser(seed) {
  const [stream] = fc.sample(fc.noBias(fc.infiniteStream(fc.nat())), { seed, numRuns: 1 });
  const below = (limit) => stream.next().value % limit;
  return {
    below,
    pick: (options) => options[below(options.length)],
    chance: (percent) => below(100) < percent,
    times: (most, make) => Array.from({ length: below(most + 1) }, make),
  };
}

/** `SEED=7 npm test` explores further. */
export const seed = Number(process.env.SEED ?? 1);
