import { existsSync } from "node:fs";
import { settingsFrom } from "../../server/config.js";
import type { ServerSettings } from "../../server/options.js";
import { errorCode } from "../files/disk.js";
import type { Project } from "./project.js";
import { reasonOf, UsageError } from "../usage-error.js";

/** The config's `server`, called if it is a function. */
export async function settingsOf({ config: { server }, configFile, out }: Project): Promise<ServerSettings> {
  try {
    return await settingsFrom(server);
  } catch (error) {
    const lacksOutput = !existsSync(out) && String(errorCode(error)).endsWith("MODULE_NOT_FOUND");
    const hint = lacksOutput ? "\nIf it imports generated code, run `promptbars generate` first." : "";
    throw new UsageError(`${configFile}: "server" failed: ${reasonOf(error)}${hint}`, { cause: error });
  }
}
