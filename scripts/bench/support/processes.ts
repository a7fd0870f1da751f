import { type ChildProcessWithoutNullStreams, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";

/** Node with these arguments. */
export interface Command {
  cwd: string;
  args: readonly string[];
  env?: Record<string, string>;
}

/** Bare, because settings such as NODE_OPTIONS or an extra CA bundle add to every start. */
const environment = { PATH: process.env["PATH"], XMCP_TELEMETRY_DISABLED: "true", DO_NOT_TRACK: "1" };

const TIMEOUT_MS = 600_000;

const optionsOf = ({ cwd, env }: Command) => ({ cwd, env: { ...environment, ...env }, timeout: TIMEOUT_MS });

/** Runs a command that must succeed. */
export function run(command: Command): { ms: number; stdout: string; stderr: string } {
  const start = performance.now();
  const { status, stdout, stderr, error } = spawnSync(process.execPath, command.args, {
    ...optionsOf(command),
    encoding: "utf8",
    maxBuffer: Infinity,
  });
  const ms = performance.now() - start;
  if (status !== 0)
    throw new Error(`node ${command.args.join(" ")} failed:\n${(stdout + stderr).slice(-3000)}`, {
      cause: error,
    });
  return { ms, stdout, stderr };
}

export interface Running {
  child: ChildProcessWithoutNullStreams;
  /** Rejects when the process ends, with what it printed. */
  ended: Promise<never>;
  /** Waits for a match on stderr, and gives its first group. */
  printed(pattern: RegExp): Promise<string>;
  stop(): Promise<void>;
}

export function start(command: Command): Running {
  const child = spawn(process.execPath, command.args, optionsOf(command));
  const kill = (): void => void child.kill("SIGKILL");
  process.on("exit", kill);
  let stderr = "";
  child.stderr.setEncoding("utf8").on("data", (text: string) => (stderr += text));
  let isClosed = false;
  const closed = once(child, "close").finally(() => {
    isClosed = true;
    process.off("exit", kill);
  });
  const ended = closed.then(() => {
    throw new Error(`node ${command.args.join(" ")} ended:\n${stderr.slice(-3000)}`);
  });
  ended.catch(() => {});
  return {
    child,
    ended,
    async printed(pattern) {
      while (!pattern.test(stderr)) await (isClosed ? ended : sleep(10));
      return pattern.exec(stderr)?.[1] ?? "";
    },
    async stop() {
      kill();
      await closed;
    },
  };
}
