import type { Prompts } from "../mcp/settings.js";
import type { AnyPrompt } from "../runtime/prompt.js";
import { exitWith, flagsOfProcess } from "./command-line.js";
import { defineServer } from "./define-server.js";
import { DEFAULT_PORT, SCOPES_VARIABLE, type ServerFlags, TOKEN_VARIABLE } from "./flags.js";
import type { ServerConfig, ServerSettings, Serving } from "./options.js";
import { keepHeapSmall } from "./small-heap.js";
import { reserveStdout } from "./stdout.js";

export interface RunOptions {
  prompts: Prompts;
  name?: string | undefined;
  version?: string | undefined;
  /** Its prompts are served beside the given ones, and its name and version win. */
  config?: ServerConfig | undefined;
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
  keepHeapSmall(Object.keys(options.prompts).length);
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
  { prompts, name, version, config = {} }: RunOptions,
  flags: ServerFlags,
): Promise<RunningServer> {
  // The config may print too.
  if (!flags.http) reserveStdout();
  const settings = typeof config === "function" ? await config() : config;
  const withHandWritten = (given: Prompts): AnyPrompt[] =>
    [given, settings.prompts ?? []].flatMap((list) => Object.values<AnyPrompt>(list));
  const server = defineServer({
    ...withFlags(settings, flags),
    name: settings.name ?? name,
    version: settings.version ?? version,
    prompts: withHandWritten(prompts),
  });
  const serving = await (flags.http
    ? server.listen({ port: flags.port ?? DEFAULT_PORT, host: flags.host })
    : server.stdio());
  return { ...serving, setPrompts: (given) => server.setPrompts(withHandWritten(given)) };
}

export function withFlags(settings: ServerSettings, flags: ServerFlags): ServerSettings {
  const { rateLimit: perSecond, proxies: hops } = flags;
  return {
    ...settings,
    auth: flags.http ? authFrom(settings) : undefined,
    public: flags.public ?? settings.public,
    allowedHosts: flags.allowedHosts ?? settings.allowedHosts,
    proxy: hops === undefined ? settings.proxy : { ...settings.proxy, hops },
    rateLimit:
      perSecond === undefined ? settings.rateLimit : perSecond > 0 && { ...settings.rateLimit, perSecond },
    tools: flags.tools ?? settings.tools,
    mergeMessages: flags.mergeMessages ?? settings.mergeMessages,
    pageSize: flags.pageSize ?? settings.pageSize,
    audit: flags.audit === undefined ? settings.audit : openAuditLog(flags.audit),
  };
}

function authFrom({ auth }: ServerSettings): ServerSettings["auth"] {
  const token = process.env[TOKEN_VARIABLE];
  if (token === undefined) return auth;
  if (token === "") throw new Error(`${TOKEN_VARIABLE} is set, but empty.`);
  if (auth && !("token" in auth && auth.token === token))
    throw new Error(`Both ${TOKEN_VARIABLE} and the config's auth are set. Remove one of them.`);
  return auth ?? { token, scopes: process.env[SCOPES_VARIABLE]?.match(/[^\s,]+/g) ?? [] };
}

/** Each line is written before its answer is sent, so a crash loses none. */
function openAuditLog(path: string): ServerSettings["audit"] {
  if (path === "-") return process.stderr;
  const fs = process.getBuiltinModule("node:fs");
  const file = fs.openSync(path, "a", 0o600);
  return { write: (line) => fs.appendFileSync(file, line) };
}
