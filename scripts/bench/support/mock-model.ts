// An OpenAI-compatible endpoint on loopback. It streams as many characters as the path starts with, as in /1000/v1.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";

const PIECE = "sixteen letters ";

const event = (delta: object, reason: string | null): string =>
  `data: ${JSON.stringify({ choices: [{ index: 0, delta, finish_reason: reason }] })}\n\n`;

const server = createServer((request, response) => {
  const pieces = Number(request.url?.split("/")[1]) / PIECE.length;
  request.resume();
  response.writeHead(200, { "content-type": "text/event-stream" });
  response.end(`${event({ content: PIECE }, null).repeat(pieces)}${event({}, "stop")}data: [DONE]\n\n`);
});
await once(server.listen(0, "127.0.0.1"), "listening");
const address = server.address();
assert.ok(address && typeof address === "object");
console.error(`serving http://127.0.0.1:${address.port}`);
