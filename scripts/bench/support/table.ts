type Unit = "µs" | "ms" | "req/s" | "MB";

export interface Row {
  what: string;
  unit: Unit;
  figure: number;
  against?: { name: string; figure: number };
  target?: Target | undefined;
}

/** `speed` is how many times faster than the other figure, `time` how many times as long, `under` a ceiling. */
type Target = { speed: number } | { time: number } | { under: number };

export const whole = (value: number): string => Math.round(value).toLocaleString("en");

const rounded = (value: number): string => (value >= 100 ? whole(value) : value.toPrecision(3));

function ratioCells({ unit, figure, against, target }: Row): string[] {
  const verdict = (isMet: boolean): string => (isMet ? "met" : "**missed**");
  if (target && "under" in target)
    return ["", `under ${whole(target.under)} ${unit}`, verdict(figure < target.under)];
  if (!against) return ["", "", ""];
  const time = unit === "req/s" ? against.figure / figure : figure / against.figure;
  if (target && "time" in target)
    return [`${rounded(time)}x the time`, `at most ${target.time}x`, verdict(time <= target.time)];
  const speed = `${rounded(1 / time)}x the speed`;
  return target ? [speed, `at least ${target.speed}x`, verdict(1 / time >= target.speed)] : [speed, "", ""];
}

export function printTable(title: string, rows: readonly Row[]): void {
  const lines = [
    ["Measure", "promptbars", "Against", "Its figure", "Ratio", "Target", "Result"],
    ["---", "--:", "---", "--:", "---", "---", "---"],
    ...rows.map((row) => [
      row.what,
      `${rounded(row.figure)} ${row.unit}`,
      row.against?.name ?? "",
      row.against ? `${rounded(row.against.figure)} ${row.unit}` : "",
      ...ratioCells(row),
    ]),
  ];
  console.log(`\n### ${title}\n\n${lines.map((cells) => `| ${cells.join(" | ")} |`).join("\n")}`);
}
