import { ServedPrompts } from "../mcp/served-prompts.js";
import { PromptService } from "../mcp/service.js";
import { logTo, type Prompts } from "../mcp/settings.js";
import { checkServerSettings } from "./check-settings.js";
import type { ServerOptions, ServerSettings } from "./options.js";

/** What every transport of one server shares. */
export class Core {
  readonly settings: ServerSettings;
  readonly service: PromptService;
  readonly identity: { name: string; version: string };
  /** Each is called after the library has been swapped. */
  readonly watchers = new Set<() => void>();

  // `prompts` is left out of the settings, so that a swapped library can be collected.
  constructor({ prompts, ...settings }: ServerOptions) {
    checkServerSettings(settings);
    this.settings = settings;
    this.service = new PromptService(prompts, settings);
    this.identity = { name: settings.name ?? "promptbars", version: settings.version ?? "0.0.0" };
  }

  setPrompts(prompts: Prompts): void {
    this.service.library = new ServedPrompts(prompts);
    for (const watcher of this.watchers) watcher();
  }

  log(text: string): void {
    logTo(this.settings, text);
  }
}
