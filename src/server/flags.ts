// The flags of a generated server, a bundled one and `promptbars serve`. The CLI loads this alone for its help.

export interface ServerFlag {
  name: string;
  /** The placeholder of its value. A switch has none. */
  value?: string;
  description: string;
  /** It has no meaning without `--http`. */
  httpOnly?: boolean;
}

export const DEFAULT_PORT = 3000;
export const TOKEN_VARIABLE = "PROMPTBARS_TOKEN";
export const SCOPES_VARIABLE = "PROMPTBARS_TOKEN_SCOPES";

export const serverFlags: readonly ServerFlag[] = [
  { name: "http", description: "serve HTTP at /mcp instead of stdio" },
  {
    name: "port",
    value: "n",
    httpOnly: true,
    description: `the port; 0 picks a free one (default: ${DEFAULT_PORT})`,
  },
  { name: "host", value: "address", httpOnly: true, description: "the address to bind (default: 127.0.0.1)" },
  {
    name: "public",
    httpOnly: true,
    description: `allow other machines without a token in ${TOKEN_VARIABLE}`,
  },
  {
    name: "allowed-hosts",
    value: "names",
    httpOnly: true,
    description: "host names to answer to, comma-separated",
  },
  {
    name: "proxies",
    value: "n",
    httpOnly: true,
    description: "trust X-Forwarded-For from this many proxies",
  },
  {
    name: "rate-limit",
    value: "per second",
    httpOnly: true,
    description: "requests from one caller; 0 for no limit (default: 100)",
  },
  { name: "tools", description: "also offer the library as tools, for clients that show no prompts" },
  { name: "merge-messages", description: "send each result as one message" },
  { name: "page-size", value: "n", description: "list this many prompts a page (default: all)" },
  { name: "audit", value: "file", description: "append a JSON line for each call; - for stderr" },
];

export const helpRow = (term: string, description: string): string => `  ${term.padEnd(27)}${description}`;

export const environmentHelp = [
  "Environment:",
  helpRow(TOKEN_VARIABLE, "the bearer token that HTTP callers must send"),
  helpRow(SCOPES_VARIABLE, "the scopes that it grants, separated by spaces or commas"),
].join("\n");

/** A flag that was not given is `undefined`, and leaves the config's setting alone. */
export interface ServerFlags {
  http?: boolean | undefined;
  port?: number | undefined;
  host?: string | undefined;
  public?: boolean | undefined;
  allowedHosts?: readonly string[] | undefined;
  proxies?: number | undefined;
  rateLimit?: number | undefined;
  tools?: boolean | undefined;
  mergeMessages?: boolean | undefined;
  pageSize?: number | undefined;
  audit?: string | undefined;
}

/** A wrong call, for which a command exits with 2. */
export class FlagError extends Error {
  override readonly name = "FlagError";
}

/**
 * Checks raw values, keyed as `parseArgs` does (`rate-limit`) or as commander does (`rateLimit`).
 * @throws FlagError
 */
export function checkServerFlags(raw: Readonly<Record<string, unknown>>): ServerFlags {
  const given = (name: string): unknown =>
    raw[name] ?? raw[name.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase())];
  const on = (name: string): true | undefined => given(name) === true || undefined;
  const text = (name: string): string | undefined => {
    const value = given(name);
    if (value === undefined || (typeof value === "string" && value.trim() !== "")) return value;
    throw new FlagError(`--${name} needs a value.`);
  };
  const whole = (name: string, least: number, most = 1_000_000_000): number | undefined => {
    const value = text(name);
    if (value === undefined) return undefined;
    if (/^\d+$/.test(value) && Number(value) >= least && Number(value) <= most) return Number(value);
    throw new FlagError(
      `--${name} must be a whole number from ${least} to ${most}, not ${JSON.stringify(value)}.`,
    );
  };

  const flags = {
    http: on("http"),
    port: whole("port", 0, 65_535),
    host: text("host"),
    public: on("public"),
    allowedHosts: text("allowed-hosts")
      ?.split(",")
      .map((name) => name.trim()),
    proxies: whole("proxies", 1),
    rateLimit: whole("rate-limit", 0),
    tools: on("tools"),
    mergeMessages: on("merge-messages"),
    pageSize: whole("page-size", 1),
    audit: text("audit"),
  };
  const stray = serverFlags.find(
    ({ name, httpOnly }) => httpOnly && !flags.http && (given(name) ?? false) !== false,
  );
  if (stray) throw new FlagError(`--${stray.name} needs --http.`);
  return flags;
}
