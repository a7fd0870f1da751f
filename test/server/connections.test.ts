// No caller is left waiting or cut off: at shutdown, after a malformed line, or on a transport that is not served.
import { once } from "node:events";
import { connect as connectTo } from "node:net";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { SSEClientTransport } from "@modelcontextprotocol/sdk/client/sse.js";
import { definePrompt } from "promptbars";
import { expect, onTestFinished, test } from "vitest";
import { listen } from "../../src/server/http/listener.ts";
import { connect } from "../mcp/clients.ts";
import { jsonHeaders, post, rpc, serve } from "./serving.ts";
import { startProcess } from "./spawn.ts";

const SIZE = 7_000_000;
const large = definePrompt("large", { handler: () => [{ role: "user", content: "x".repeat(SIZE) }] });
const getLarge = rpc("prompts/get", { name: "large" }, 2);
const initialize = (protocolVersion) =>
  rpc("initialize", { protocolVersion, capabilities: {}, clientInfo: { name: "test", version: "1" } });

async function send(url, written) {
  const socket = connectTo(new URL(url).port, "127.0.0.1").on("error", () => {});
  onTestFinished(() => void socket.destroy());
  await new Promise((resolve) => socket.write(written, resolve));
  return socket;
}

const head = (length) =>
  `POST /mcp HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\nAccept: ${jsonHeaders.accept}\r\nContent-Length: ${length}\r\n\r\n`;

test("closing waits for a slow reader, but not for a request that never arrives in full", async () => {
  const { url, close } = await serve({ prompts: [large], limits: { timeoutMs: 600_000 } });
  const stalled = [
    await send(url, `${head(100)}{"json`),
    await send(url, "POST /mcp HT"),
    await send(url, ""),
  ];
  const body = JSON.stringify(getLarge);
  const reader = await send(url, head(body.length) + body);
  await once(reader, "readable");
  const closed = close();
  await Promise.all(stalled.map((socket) => new Promise((resolve) => socket.resume().on("close", resolve))));
  await sleep(1200);
  const [, answer] = (await text(reader)).split("\r\n\r\n");
  expect(
    JSON.parse(answer.slice(answer.indexOf("{"), answer.lastIndexOf("}") + 1)).result.messages[0].content
      .text,
  ).toHaveLength(SIZE);
  await closed;
});

test("a listener does not wait for an event stream that nobody ends", async () => {
  const endless = () => new ReadableStream({ start: (stream) => stream.enqueue(Buffer.from(": open\n\n")) });
  const answer = async () => new Response(endless(), { headers: { "content-type": "text/event-stream" } });
  const listener = await listen(answer, { port: 0, host: "127.0.0.1", onError: console.error });
  const body = (await fetch(listener.origin, { method: "POST" })).text();
  const cut = expect(body).rejects.toThrow("terminated");
  await listener.close();
  await cut;
}, 15_000);

const startOnStdio = () => startProcess([fileURLToPath(new URL("server-process.js", import.meta.url))]);
const repliesOf = ({ stdout }) =>
  stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));

test("over stdio every request gets a reply, whatever is wrong with it", async () => {
  const { child, output, exit } = startOnStdio();
  const lines = [
    `\uFEFF${JSON.stringify(initialize("2025-11-25"))}\r`,
    "",
    '{"jsonrpc":"2.0","id":2,',
    rpc("prompts/list", null, 3),
    { id: 4, method: "ping" },
    [rpc("ping", {}, 5)],
    { jsonrpc: "2.0", method: "notifications/initialized", params: null },
    rpc("prompts/get", { name: "hangs" }, 6),
    rpc("ping", {}, 7),
  ];
  child.stdin.end(lines.map((line) => (typeof line === "string" ? line : JSON.stringify(line))).join("\n"));
  expect(await exit).toBe(0);
  expect(
    repliesOf(output)
      .map(({ id, error }) => `${id} ${error?.code ?? "ok"}`)
      .sort(),
  ).toEqual(["1 ok", "3 -32600", "4 -32600", "6 -32603", "7 ok", "null -32600", "null -32700"]);
});

test("over stdio SIGTERM lets a slow reader have its answer", async () => {
  const { child, output, exit, printed } = startOnStdio();
  child.stdout.pause();
  for (const message of [initialize("2025-11-25"), getLarge, rpc("prompts/get", { name: "slow" }, 3)])
    child.stdin.write(`${JSON.stringify(message)}\n`);
  await printed(/slow started/);
  child.kill("SIGTERM");
  await sleep(1500);
  child.stdout.resume();
  expect(await exit).toBe(0);
  const texts = repliesOf(output).map(({ result }) => result.messages?.[0].content.text.length);
  expect(texts).toEqual([undefined, SIZE, "Done.".length]);
});

test("a client of the HTTP+SSE transport is refused at once, and an old client of ours keeps its stream", async () => {
  const { url } = await serve();
  await expect(connect("sdk 1", new SSEClientTransport(new URL(url)))).rejects.toThrow("405");
  const listen = (headers) => fetch(url, { headers: { accept: "text/event-stream", ...headers } });
  expect((await (await listen({})).json()).error.message).toContain("not the older HTTP+SSE");

  const session = (await post(url, initialize("2025-03-26"))).headers["mcp-session-id"];
  const stream = await listen({ "mcp-session-id": session });
  expect(stream.status).toBe(200);
  await stream.body.cancel();
  expect((await post(url, initialize("2025-11-25"))).headers).not.toHaveProperty("mcp-session-id");
});

test("a batch is answered in order, and within the limit of one result", async () => {
  const { url } = await serve({ prompts: [large] });
  const notification = { jsonrpc: "2.0", method: "notifications/initialized" };
  const { body } = await post(url, [notification, ...[1, 2, 3].map((id) => ({ ...getLarge, id }))]);
  expect(body.map(({ id, error }) => [id, error?.message])).toEqual([
    [1, undefined],
    [2, undefined],
    [3, expect.stringContaining("larger than the limit")],
  ]);
});
