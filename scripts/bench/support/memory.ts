import assert from "node:assert/strict";
import type { Command } from "./processes.js";

const REPORT = 'process.on("exit", () => console.error("peak", process.resourceUsage().maxRSS))';
const HOOK = `--import=data:text/javascript,${encodeURIComponent(REPORT)}`;
/** On Linux a process inherits the peak of the one that spawned it, so a small one stands in between. */
const LAUNCH = `process.env.NODE_OPTIONS = ${JSON.stringify(HOOK)};
  process.exit(child_process.spawnSync(process.execPath, process.argv.slice(1), { stdio: "inherit" }).status ?? 1)`;

export const PEAK = /^peak (\d+)\n/m;

/** The same command. It and each process that it starts print their peak resident size as they exit. */
export function reportingPeak(command: Command): Command {
  return { ...command, args: ["--eval", LAUNCH, "--", ...command.args] };
}

export function megabytes(kibibytes: string | undefined): number {
  assert.ok(kibibytes, "The process reported no peak.");
  return (Number(kibibytes) * 1024) / 1e6;
}

/** Of all processes together, as if their peaks fell at one moment. */
export function totalMegabytes(stderr: string): number {
  const [first, ...others] = Array.from(stderr.matchAll(new RegExp(PEAK, "gm")), ([, peak]) => peak);
  return others.reduce((sum, peak) => sum + megabytes(peak), megabytes(first));
}
