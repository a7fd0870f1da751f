import { config as configureZod } from "zod/v4/core";
import type { Prompts } from "../mcp/settings.js";
import type { AnyPrompt } from "../runtime/prompt.js";
import { exitWith, flagsOfProcess } from "./command-line.js";
import { settingsFrom } from "./config.js";
import { DEFAULT_PORT, type ServerFlags } from "./flags.js";
import type { NewServer, ServerConfig, Serving } from "./options.js";
import { createServerState } from "./prompt-server.js";
import { reserveStdout } from "./stdout.js";
import { withFlags } from "./with-flags.js";

export interface RunOptions {
  prompts: Prompts;
  name?: string | undefined;
  version?: string | undefined;
  /** Its prompts are served beside the given ones, and its name and version win. */
  config?: ServerConfig | undefined;
  /** For `promptbars serve --skills`. */
  newServer?: NewServer | undefined;
}

export interface RunningServer extends Serving {
  /** Of `/mcp`, when serving HTTP. */
  readonly url?: string;
  /** Swaps the given prompts. Those of the config stay. If it throws, so does the old library. */
  setPrompts(this: void, prompts: Prompts): void;
}

/** Time for streams to flush before a pool or a Redis client that the config opened is left behind. */
const EXIT_GRACE_MS = 500;

/**
 * Runs a server as the whole of this process: it reads the command line unless given `flags`, drains on SIGTERM
 * and SIGINT, and exits when serving ends or cannot start.
 *
 * @example
 * void runServer({ prompts, name: "team-prompts", version: "1.0.0" });
 */
export async function runServer(
  options: RunOptions,
  flags: ServerFlags = flagsOfProcess(),
): Promise<RunningServer> {
  // A client may close the pipe that logs go to, and still want answers.
  process.stderr.on("error", () => {});
  const running = await start(options, flags).catch((error: unknown) => exitWith(1, error));
  const stop = (): void => {
    // A second signal meets the default handler, and ends the process at once.
    process.off("SIGTERM", stop).off("SIGINT", stop);
    void running.close();
  };
  process.on("SIGTERM", stop).on("SIGINT", stop);
  void running.closed.then(() => setTimeout(() => process.exit(), EXIT_GRACE_MS).unref());
  if (running.url) console.error(`promptbars: serving ${running.url}`);
  return running;
}

async function start(
  { prompts, name, version, config, newServer }: RunOptions,
  flags: ServerFlags,
): Promise<RunningServer> {
  if (!flags.http) {
    // The config may print too.
    reserveStdout();
    // The SDK's schemas would each compile a parser, which one client's few messages do not repay.
    configureZod({ jitless: true });
  }
  const settings = await settingsFrom(config);
  const withHandWritten = (given: Prompts): AnyPrompt[] =>
    [given, settings.prompts ?? []].flatMap((list) => Object.values<AnyPrompt>(list));
  const common = createServerState({
    ...withFlags(settings, flags),
    name: settings.name ?? name,
    version: settings.version ?? version,
    prompts: withHandWritten(prompts),
  });
  const state = { ...common, newServer };
  const address = { port: flags.port ?? DEFAULT_PORT, host: flags.host };
  const serving = flags.http
    ? await (await import("./http/serve.js")).serveOnHttp(state, address)
    : (await import("./stdio.js")).serveOnStdio(state, reserveStdout());
  return { ...serving, setPrompts: (given) => state.setPrompts(withHandWritten(given)) };
}
