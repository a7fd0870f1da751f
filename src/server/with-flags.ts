// Flags and the environment, laid over the config's settings.
import { SCOPES_VARIABLE, type ServerFlags, TOKEN_VARIABLE } from "./flags.js";
import type { ServerSettings } from "./options.js";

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
  if (token === "") throw new Error(`${TOKEN_VARIABLE} is set, but empty.`);
  if (token && auth && !("token" in auth && auth.token === token)) throw setTwice(TOKEN_VARIABLE, "auth");
  const given = auth ?? (token ? { token } : undefined);
  const scopes = process.env[SCOPES_VARIABLE]?.match(/[^\s,]+/g);
  if (!scopes) return given;
  if (!given || !("token" in given))
    throw new Error(
      `${SCOPES_VARIABLE} is set, but there is no token to grant them. Set ${TOKEN_VARIABLE}, or unset it.`,
    );
  if (given.scopes && String([...scopes].sort()) !== String([...given.scopes].sort()))
    throw setTwice(SCOPES_VARIABLE, "auth.scopes");
  return { ...given, scopes };
}

function setTwice(variable: string, setting: string): Error {
  return new Error(`Both ${variable} and the config's ${setting} are set. Remove one of them.`);
}

/** Each line is written before its answer is sent, so a crash loses none. */
function openAuditLog(path: string): ServerSettings["audit"] {
  if (path === "-") return process.stderr;
  const fs = process.getBuiltinModule("node:fs");
  const file = fs.openSync(path, "a", 0o600);
  return { write: (line) => fs.appendFileSync(file, line) };
}
