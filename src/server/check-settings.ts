import { quote, suggest } from "../mcp/failure.js";
import type { ServerSettings } from "./options.js";

const kinds = new Map(
  Object.entries({
    prompts: "object",
    name: "string",
    version: "string",
    title: "string",
    icons: "array",
    instructions: "string",
    tools: "boolean",
    mergeMessages: "boolean",
    forms: "boolean",
    pageSize: "number",
    cacheTtlMs: "number",
    completers: "array",
    resolvers: "object",
    middleware: "array",
    limits: "object",
    audit: "object",
    log: "function",
    auth: "object",
    public: "boolean",
    allowedHosts: "array",
    allowedOrigins: "array",
    rateLimit: "object",
    proxy: "object",
  } satisfies Record<keyof ServerSettings, string>),
);

/** A config runs with no type check, and a misspelt `auth` or `middleware` would leave a guard out unseen. */
export function checkSettings(settings: ServerSettings): void {
  for (const [key, value] of Object.entries(settings)) {
    const kind = kinds.get(key);
    if (!kind)
      throw new TypeError(`${quote(key)} is not a server setting (${suggest(key, [...kinds.keys()])}).`);
    if (value === undefined || (key === "rateLimit" && value === false)) continue;
    if (kind === "array" ? !Array.isArray(value) : typeof value !== kind)
      throw new TypeError(`The server setting ${quote(key)} must be of type ${kind}.`);
  }
}
