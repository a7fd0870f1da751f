import type { Diagnostic, Fault, Source, Span } from "./diagnostic.js";
import { printable } from "./format.js";

const FRAME_WIDTH = 110;

const lineTables = new WeakMap<Source, number[]>();

/** The offset at which each line starts. */
export function lineStarts(text: string, lineBreak = /\n/g): number[] {
  const starts = [0];
  while (lineBreak.test(text)) starts.push(lineBreak.lastIndex);
  return starts;
}

function lineIndex(starts: readonly number[], offset: number): number {
  let low = 0;
  for (let high = starts.length - 1; low < high;) {
    const middle = (low + high + 1) >> 1;
    if ((starts[middle] ?? 0) <= offset) low = middle;
    else high = middle - 1;
  }
  return low;
}

/** Columns on a terminal: East Asian scripts and emoji take two, combining marks none. */
function displayWidth(text: string): number {
  const wide =
    /[\p{sc=Han}\p{sc=Hangul}\p{sc=Hiragana}\p{sc=Katakana}\p{Emoji_Presentation}\u3000-\u303f\u30fc\uff01-\uff60]/gu;
  return text
    .normalize()
    .replace(/\p{Mn}/gu, "")
    .replace(wide, "__")
    .replace(/./gu, "_").length;
}

function codeFrame(text: string, line: number, from: number, to: number): string {
  const left = to > FRAME_WIDTH ? Math.max(0, from - FRAME_WIDTH / 2) : 0;
  const shown = (end: number): string =>
    (left > 0 ? "…" : "") + printable(text.slice(left, Math.min(end, left + FRAME_WIDTH)));
  const before = displayWidth(shown(from));
  const carets = "^".repeat(Math.max(1, displayWidth(shown(to)) - before));
  const more = text.length > left + FRAME_WIDTH ? "…" : "";
  return `${line} | ${shown(text.length)}${more}\n${" ".repeat(String(line).length)} | ${" ".repeat(before)}${carets}`;
}

export function locate({ source, start, end }: Span, fault: Fault): Diagnostic {
  const starts = lineTables.get(source) ?? lineStarts(source.text);
  lineTables.set(source, starts);
  const index = lineIndex(starts, start);
  const lineStart = starts[index] ?? 0;
  const text = source.text.slice(lineStart, (starts[index + 1] ?? source.text.length + 1) - 1);
  const frame = codeFrame(text, index + 1, start - lineStart, Math.min(end - lineStart, text.length));
  return { ...fault, file: source.path, line: index + 1, column: start - lineStart + 1, frame };
}
