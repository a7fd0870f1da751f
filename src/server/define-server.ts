import type { PromptServer, ServerOptions } from "./options.js";
import { createPromptServer } from "./prompt-server.js";

/**
 * An MCP server for a library of prompts.
 *
 * @example
 * const server = defineServer({ prompts, name: "team-prompts" });
 * await server.stdio(); // or: await server.listen({ port: 3000 });
 */
export function defineServer(options: ServerOptions): PromptServer {
  return createPromptServer(options, async (core, address) =>
    (await import("./http/serve.js")).serveOnHttp(core, address),
  );
}
