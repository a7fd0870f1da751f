import { reasonOf, UsageError } from "../workspace/usage-error.js";
import { type FetchHandler, refusal } from "../server/http/guard.js";
import { createHttpHandler, type HttpHandler } from "../server/http/handler.js";
import type { ServerSettings, ServerState } from "../server/options.js";
import { createServerState } from "../server/prompt-server.js";
import { withFlags } from "../server/with-flags.js";
import type { Snapshot } from "./snapshot.js";

export const LOOPBACK = "127.0.0.1";

/** `/mcp` as `promptbars serve --http` answers it, under whatever settings the config has now. */
export class McpEndpoint {
  #running: { settings: ServerSettings; state: ServerState; handler: HttpHandler } | undefined;
  #prompts: Snapshot["prompts"] | undefined;

  readonly fetch: FetchHandler = async (request, connection) =>
    this.#running?.handler.fetch(request, connection) ??
    refusal(503, "The MCP server has not started. The page and the terminal say why.");

  async serve({ project, settings, prompts }: Snapshot): Promise<void> {
    const old = this.#running;
    const isSameLibrary = prompts === this.#prompts;
    this.#prompts = prompts;
    if (old?.settings === settings) return isSameLibrary ? undefined : old.state.setPrompts(prompts);
    // If the new settings are refused, the old ones, which may be laxer, must not stay in force.
    this.#running = undefined;
    try {
      const name = settings.name ?? project.name;
      const state = createServerState({ ...withFlags(settings, { http: true }), name, prompts });
      this.#running = { settings, state, handler: await createHttpHandler(state, LOOPBACK) };
    } catch (error) {
      throw new UsageError(`The MCP server cannot start: ${reasonOf(error)}`, { cause: error });
    } finally {
      // Its clients hear of the change before their streams end.
      for (const announce of old?.state.watchers ?? []) announce();
      void old?.handler.close();
    }
  }
}
