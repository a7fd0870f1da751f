import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, onTestFinished, vi } from "vitest";

/** Runs a program, by default Node, until the test ends, and collects what it prints. */
export function startProcess(args, env = {}, command = process.execPath, cwd = ".") {
  const child = spawn(command, args, { cwd, env: { PATH: process.env.PATH, ...env } });
  onTestFinished(() => void child.kill("SIGKILL"));
  const output = { stdout: "", stderr: "" };
  for (const stream of ["stdout", "stderr"])
    child[stream].setEncoding("utf8").on("data", (text) => (output[stream] += text));
  const printed = async (pattern, stream = "stderr") => {
    await vi.waitFor(() => expect(output[stream]).toMatch(pattern), 30_000);
    return pattern.exec(output[stream]);
  };
  return {
    child,
    output,
    printed,
    url: async () => (await printed(/serving (\S+)\n/))[1],
    exit: once(child, "close").then(([code, signal]) => code ?? signal),
  };
}
