import { defineServer } from "promptbars/server";
import { library, payroll } from "../mcp/library.js";

// The suite's bundler fills in the key set.
const server = defineServer({
  prompts: [...library, payroll],
  auth: { jwks: import.meta.jwks, issuer: "https://login.example", audience: "prompts" },
  rateLimit: { perSecond: 20 },
});

export default { fetch: server.fetch };
