// `promptbars/server` in workerd. A worker is bundled into one file, where even a lazy `node:http` is imported at once.
import type { PromptServer, ServerOptions } from "./options.js";
import { createPromptServer } from "./prompt-server.js";

export * from "../mcp/extensions.js";

export function defineServer(options: ServerOptions): PromptServer {
  return createPromptServer(options, () =>
    Promise.reject(new Error("A worker cannot listen. Export the server's fetch instead.")),
  );
}
