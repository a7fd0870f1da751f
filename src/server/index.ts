export * from "../mcp/extensions.js";
export { defineServer } from "./define-server.js";
export type { ServerFlags } from "./flags.js";
export type {
  Connection,
  JwtAuth,
  Listening,
  ListenOptions,
  PromptServer,
  ProxySettings,
  RateLimit,
  ServerConfig,
  ServerOptions,
  ServerSettings,
  Serving,
  TokenAuth,
} from "./options.js";
export { type RunningServer, type RunOptions, runServer } from "./run-server.js";
