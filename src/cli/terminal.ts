import { inspect, styleText } from "node:util";
import { type Paint, printable } from "../diagnostics/format.js";
import type { Progress } from "../workspace/workspace.js";
import { reserveStdout } from "../server/stdout.js";

export const EXIT = { success: 0, fault: 1, wrongCall: 2 } as const;

/** What paths on the command line, and those shown, are relative to. */
export const calledFrom = process.cwd();

const PROGRESS_INTERVAL_MS = 250;

export function painter(stream: NodeJS.WriteStream): Paint {
  return stream.isTTY && stream.hasColors()
    ? (style, text) => styleText(style, text, { validateStream: false })
    : (_, text) => text;
}

/** A command's result. Whatever the config, a helper or a handler prints goes to stderr. */
export function print(text: string): void {
  reserveStdout().write(`${text}\n`);
}

export function printJson(value: unknown, indent = 2): void {
  print(JSON.stringify(value, null, indent));
}

/** A stream that has failed reports that itself, and decides how the process ends. */
export function flush(stream: NodeJS.WritableStream): Promise<void> {
  return new Promise((flushed) => stream.write("", (error) => error ?? flushed()));
}

/** Ends the process once its output has left, since the config may have opened connections that would keep it. */
export async function exit(code: number): Promise<never> {
  process.exitCode = code;
  for (const stream of [reserveStdout(), process.stderr]) await flush(stream);
  return process.exit();
}

export function count(number: number, noun: string): string {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}

/** Errors that are worded for users are shown alone. Any other comes from code, and needs its stack. */
export function printError(error: unknown): void {
  const isWorded =
    error instanceof Error && (["UsageError", "FlagError"].includes(error.name) || "syscall" in error);
  const text = isWorded ? error.message.split("\n").map(printable).join("\n") : inspect(error);
  console.error(`${painter(process.stderr)("red", "error")}: ${text}`);
}

/** A counter that appears on a terminal once the work has taken a moment. */
export function showProgress(): Progress | undefined {
  const { stderr } = process;
  if (!stderr.isTTY) return undefined;
  let next = Date.now() + PROGRESS_INTERVAL_MS;
  return (done, total) => {
    if (done < total && Date.now() < next) return;
    next = Date.now() + PROGRESS_INTERVAL_MS;
    stderr.cursorTo(0);
    stderr.clearLine(0);
    if (done < total) stderr.write(`Compiling ${done} of ${total}…`);
  };
}
