import type { Argument, Kind, Line, Role, Snippet, Spec } from "./model.js";

const WORDS =
  `answer audience budget change check claim compare context customer detail draft error evidence explain
  finding goal history incident keep language measure outline plan policy question reader reason release report request
  review risk rule schema section source step summary table team the with for and each before after plain short`.split(
    /\s+/,
  );

/** Repeats set the odds. */
const KINDS: Kind[] = [
  "text",
  "text",
  "text",
  "choice",
  "choice",
  "note",
  "note",
  "count",
  "flag",
  "list",
  "records",
];
const CONVERSATIONS: Role[][] = [
  ["user"],
  ["user"],
  ["system", "user"],
  ["system", "user"],
  ["system", "user", "assistant", "user"],
];

/** The same varied prompts on every run. A smaller library is the start of a larger one. */
export function seededLibrary(size: number): Spec[] {
  let state = 20_260_728;
  const random = (): number => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
  const below = (limit: number): number => Math.floor(random() * limit);
  const times = <Item>(length: number, make: (index: number) => Item): Item[] =>
    Array.from({ length }, (_, index) => make(index));
  function pick<Item>(items: readonly Item[]): Item {
    const item = items[below(items.length)];
    if (item === undefined) throw new RangeError("There is nothing to pick from.");
    return item;
  }
  const phrase = (length: number): string =>
    times(length, () => pick(WORDS))
      .join(" ")
      .replace(/^./, (letter) => letter.toUpperCase());
  const sentence = (): string => `${phrase(6 + below(10))}.`;
  const partials = times(8, (index): Snippet => ({
    partial: `rules${index}`,
    text: `${sentence()} ${sentence()}`,
  }));

  return times(size, (number) => {
    // Most prompts are a few lines, and a few are pages.
    const prose = (): Line[] => times(Math.floor(random() ** 4 * 25), sentence);
    const turns = pick(CONVERSATIONS).map((role) => ({ role, lines: prose(), closing: sentence() }));
    const declared = times(below(7), (index): Argument => ({
      kind: pick(KINDS),
      name: `${pick(WORDS)}${index}`,
      description: phrase(5),
      label: phrase(3),
    }));
    for (const line of random() < 0.2 ? [...declared, pick(partials)] : declared) {
      const { lines } = pick(turns);
      lines.splice(below(lines.length + 1), 0, line);
    }
    return { name: `${pick(WORDS)}${number}`, description: phrase(8), turns };
  });
}
