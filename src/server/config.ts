import type { ServerConfig, ServerSettings } from "./options.js";

/** The config's `server`, called if it is a function. `() => { name: "x" }` is valid code that gives nothing. */
export async function settingsFrom(config: ServerConfig = {}): Promise<ServerSettings> {
  const settings = typeof config === "function" ? await config() : config;
  if (typeof settings === "object" && settings !== null) return settings;
  throw new TypeError('The "server" function must give an object, as in `() => ({ name: "team-prompts" })`.');
}
