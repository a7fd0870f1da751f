// Servers written by hand on either SDK, as its guide has them: `registerPrompt` with a zod schema for each prompt.
import { destructured, wireText } from "./hand-written.js";
import { type Argument, argumentsOf, CHOICES, isRequired, type Spec } from "./model.js";

export type Sdk = "SDK 1" | "SDK 2";

const sdks: Record<Sdk, { imports: string; schema(shape: string): string; stdio: string }> = {
  "SDK 1": {
    imports: `import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { completable } from "@modelcontextprotocol/sdk/server/completable.js";`,
    schema: (shape) => shape,
    stdio: `import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
await createServer().connect(new StdioServerTransport());`,
  },
  "SDK 2": {
    imports: 'import { completable, McpServer } from "@modelcontextprotocol/server";',
    schema: (shape) => `z.object(${shape})`,
    stdio: `import { serveStdio } from "@modelcontextprotocol/server/stdio";
serveStdio(createServer);`,
  },
};

const HTTP = `import http from "node:http";
import { localhostHostValidation, localhostOriginValidation, toNodeHandler } from "@modelcontextprotocol/node";
import { createMcpHandler } from "@modelcontextprotocol/server";
const handle = toNodeHandler(createMcpHandler(createServer));
const [checkHost, checkOrigin] = [localhostHostValidation(), localhostOriginValidation()];
const listener = http.createServer((request, response) => {
  if (checkHost(request, response) && checkOrigin(request, response)) handle(request, response);
});
listener.listen(0, "127.0.0.1", () => console.error(\`serving http://127.0.0.1:\${listener.address().port}/mcp\`));`;

/** `choice` wraps an enum's schema, where a server has a way to complete it. */
export function zodShape(spec: Spec, choice = (schema: string): string => schema): string {
  function schemaOf(argument: Argument): string {
    const described = `.describe("${argument.description}")`;
    if (argument.kind === "choice") return choice(`z.enum(${JSON.stringify(CHOICES)})${described}`);
    return `z.string()${isRequired(argument) ? "" : ".optional()"}${described}`;
  }
  return `{ ${argumentsOf(spec)
    .map((argument) => `${argument.name}: ${schemaOf(argument)}`)
    .join(", ")} }`;
}

/** A function from a prompt's arguments to its `prompts/get` result. */
export function resultFunction(spec: Spec): string {
  const messages = spec.turns.map(
    (turn) =>
      `{ role: "${turn.role.replace("system", "user")}", content: { type: "text", text: ${wireText(turn)} } }`,
  );
  return `(${destructured(spec)}) => ({ messages: [${messages.join(", ")}] })`;
}

function serverSource(sdk: Sdk, imports: string, registrations: string, transport: string): string {
  return `${sdks[sdk].imports}
${imports}
function createServer() {
  const server = new McpServer({ name: "bench", version: "1.0.0" });
${registrations}
  return server;
}
${transport}\n`;
}

function handWritten(sdk: Sdk, specs: readonly Spec[], transport: string): string {
  const registrations = specs.map((spec) => {
    const schema = sdks[sdk].schema(zodShape(spec, (choice) => `completable(${choice}, complete)`));
    return `  server.registerPrompt("${spec.name}", { description: "${spec.description}", argsSchema: ${schema} }, ${resultFunction(spec)});`;
  });
  const imports = `import * as z from "zod";
const complete = (typed) => ${JSON.stringify(CHOICES)}.filter((choice) => choice.startsWith(typed));`;
  return serverSource(sdk, imports, registrations.join("\n"), transport);
}

export const stdioServer = (sdk: Sdk, specs: readonly Spec[]): string =>
  handWritten(sdk, specs, sdks[sdk].stdio);

/** The SDK calls `createServer` for each request. */
export const httpServer = (specs: readonly Spec[]): string => handWritten("SDK 2", specs, HTTP);

/** The same server, with its prompts from the module at `library` through `registerPrompts`. */
export function registeringServer(sdk: Sdk, library: string): string {
  const imports = `import { registerPrompts } from "promptbars/mcp";
import { prompts } from ${JSON.stringify(library)};`;
  return serverSource(sdk, imports, "  registerPrompts(server, prompts);", sdks[sdk].stdio);
}
