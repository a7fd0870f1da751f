// Calls a prompt from app code, then the same library through the generated MCP server.
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { codeReview } from "../generated/index.js";

console.log("\nFrom app code: codeReview.render({ code, language, concerns })\n");
for (const { role, content } of codeReview.render({
  code: "total = sum(prices) / len(prices)",
  language: "python",
  concerns: ["empty input"],
})) {
  console.log(`[${role}] ${content}`);
}

const client = new Client({ name: "demo", version: "1.0.0" });
await client.connect(
  new StdioClientTransport({ command: process.execPath, args: ["--import", "tsx", "generated/server.ts"] }),
);

console.log("Over MCP, from generated/server.ts: prompts/list\n");
for (const { name, description } of (await client.listPrompts()).prompts)
  console.log(`${name.padEnd(15)}${description}`);

console.log("\nprompts/get translate\n");
const { messages } = await client.getPrompt({
  name: "translate",
  arguments: { text: "내일 봬요.", formal: "yes" },
});
for (const { role, content } of messages)
  console.log(`[${role}] ${content.type === "text" ? content.text : content.type}`);

await client.close();
