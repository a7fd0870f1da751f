import assert from "node:assert/strict";
import type { Command } from "./processes.js";

const REPORT = 'process.on("exit", () => console.error("peak", process.resourceUsage().maxRSS))';
/** On Linux a process inherits the peak of the one that spawned it, so a small one stands in between. */
const LAUNCH =
  'process.exit(child_process.spawnSync(process.execPath, process.argv.slice(1), { stdio: "inherit" }).status ?? 1)';

export const PEAK = /^peak (\d+)\n/m;

/** The same command, which prints its peak resident size as it exits. */
export function reportingPeak(command: Command): Command {
  const hook = `data:text/javascript,${encodeURIComponent(REPORT)}`;
  return { ...command, args: ["--eval", LAUNCH, "--", "--import", hook, ...command.args] };
}

export function megabytes(kibibytes: string | undefined): number {
  assert.ok(kibibytes, "The process reported no peak.");
  return (Number(kibibytes) * 1024) / 1e6;
}
