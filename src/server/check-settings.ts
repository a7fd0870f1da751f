import { checkSettings, promptSettingShapes, type Shape } from "../mcp/check-settings.js";
import { checkWholeNumber } from "../mcp/limits.js";
import type { JwtAuth, ProxySettings, RateLimit, ServerSettings, TokenAuth } from "./options.js";

type Shapes<Settings> = Record<keyof Settings, Shape>;

const shapes = {
  ...promptSettingShapes,
  prompts: "object",
  name: "string",
  version: "string",
  title: "string",
  icons: "object[]",
  instructions: "string",
  tools: "boolean",
  pageSize: "number",
  cacheTtlMs: "number",
  auth: {
    token: "string",
    scopes: "string[]",
    jwks: "string | object",
    issuer: "string",
    audience: "string",
  } satisfies Shapes<TokenAuth & JwtAuth>,
  public: "boolean",
  allowedHosts: "string[]",
  allowedOrigins: "string[]",
  rateLimit: { perSecond: "number", redis: "object" } satisfies Shapes<RateLimit>,
  proxy: { hops: "number", header: "string" } satisfies Shapes<ProxySettings>,
} satisfies Shapes<ServerSettings>;

export function checkServerSettings(settings: ServerSettings): void {
  checkSettings(settings.rateLimit === false ? { ...settings, rateLimit: undefined } : settings, shapes);
  checkWholeNumber("pageSize", settings.pageSize ?? 1, 1);
  checkWholeNumber("cacheTtlMs", settings.cacheTtlMs ?? 0, 0);
}
