import type { PromptSummary } from "../api.js";

/** Some keyboards type an accent or a Korean syllable in parts. */
const fold = (text: string): string => text.normalize().toLowerCase();

/** The prompts that hold every word of the query, with the closest names first. */
export function search(prompts: readonly PromptSummary[], query: string): readonly PromptSummary[] {
  const words = fold(query).match(/\S+/g);
  if (!words) return prompts;
  const phrase = words.join("-");
  return prompts
    .flatMap((prompt) => {
      const name = fold(prompt.name);
      const rest = fold([prompt.title, prompt.description, prompt.folder].join(" "));
      if (!words.every((word) => name.includes(word) || rest.includes(word))) return [];
      const tiers = [
        name === phrase,
        name.startsWith(phrase),
        words.every((word) => name.includes(word)),
        true,
      ];
      return [{ prompt, rank: tiers.indexOf(true) }];
    })
    .sort((a, b) => a.rank - b.rank)
    .map(({ prompt }) => prompt);
}

/** The top of the templates folder comes first, and hand-written prompts last. */
export function inFolderOrder(prompts: readonly PromptSummary[]): PromptSummary[] {
  const { compare } = new Intl.Collator(undefined, { numeric: true });
  return prompts.toSorted(
    (a, b) =>
      Number(a.folder === undefined) - Number(b.folder === undefined) ||
      compare(a.folder ?? "", b.folder ?? "") ||
      compare(a.name, b.name),
  );
}
