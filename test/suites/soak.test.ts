// Good and bad requests from many connections on loopback, with reloads and dropped connections meanwhile.
import { Agent, request } from "node:http";
import { text as readText } from "node:stream/consumers";
import { expect, test, vi } from "vitest";
import { jsonHeaders, rpc } from "../server/serving.ts";
import { HTTP, MB, memoryOf, startStressed } from "./stressed.ts";

const REQUESTS = 200_000;
const CONNECTIONS = 100;
const ROUNDS = 5;

const envelope = {
  "io.modelcontextprotocol/protocolVersion": "2026-07-28",
  "io.modelcontextprotocol/clientCapabilities": {},
  "io.modelcontextprotocol/clientInfo": { name: "soak", version: "1" },
};

/** Odd requests speak the newest revision, even ones the one before. */
function message(id, method, params) {
  if (id % 2 === 0)
    return [JSON.stringify(rpc(method, params, id)), { "mcp-protocol-version": "2025-11-25" }];
  const headers = {
    "mcp-protocol-version": "2026-07-28",
    "mcp-method": method,
    ...(params.name && { "mcp-name": params.name }),
  };
  return [JSON.stringify(rpc(method, { ...params, _meta: envelope }, id)), headers];
}

test(`${REQUESTS} mixed requests get right answers, in flat memory`, { timeout: 900_000 }, async () => {
  const server = startStressed(HTTP, { RELOAD_MS: "100" });
  const url = await server.url();
  const idle = await memoryOf(url);
  const agent = new Agent({ keepAlive: true, maxSockets: CONNECTIONS });
  const open = (headers, method = "POST") =>
    request(url, { method, agent, headers: { ...jsonHeaders, ...headers } });
  const send = (body, headers) =>
    new Promise((resolve, reject) => open(headers).on("response", resolve).on("error", reject).end(body));
  const statusOf = async (...sent) => (await send(...sent)).resume().statusCode;

  async function call(id, method, params) {
    const reply = JSON.parse(await readText(await send(...message(id, method, params))));
    expect(reply.id).toBe(id);
    return reply;
  }
  const get = (id, name, args) => call(id, "prompts/get", { name, arguments: args });
  const drop = (sending) =>
    new Promise((resolve) => {
      sending.on("error", () => {}).on("close", resolve);
      setTimeout(() => sending.destroy(), 60);
    });
  const abandon = ([body, headers]) => drop(open(headers).end(body));

  const versions = new Set();
  async function render(id) {
    const name = `p${1 + (id % 99)}`;
    const { _meta, messages } = (await get(id, name, { text: `눈 ${id}`, tone: "WARM" })).result;
    expect(messages[0].content.text).toBe(`${_meta.version} ${name} warm 눈 ${id}`);
    versions.add(_meta.version);
  }

  const common = [
    ...Array.from({ length: 8 }, () => render),
    async (id) => expect((await get(id, "p1", { tone: "cold" })).error.code).toBe(-32602),
    async (id) => expect((await get(id, "p0", { text: "x" })).error.message).toMatch(/^Unknown prompt "p0"/),
    async (id) => expect((await get(id, "throws")).error.message).toMatch(/^Prompt "throws" failed/),
    async (id) => {
      const { messages } = (await get(id, "links", { uris: `["echo:${id}"]` })).result;
      expect(messages[0].content.resource.text).toBe(`echo:${id}`);
    },
    async (id) => {
      const params = { ref: { type: "ref/prompt", name: "p2" }, argument: { name: "tone", value: "w" } };
      expect((await call(id, "completion/complete", params)).result.completion.values).toEqual(["warm"]);
    },
    async () => expect(await statusOf('{"jsonrpc":')).toBe(400),
    async () => expect(await statusOf("{}", { origin: "https://page.example" })).toBe(403),
  ];
  const rare = [
    async (id) => {
      const listed = (await call(id, "prompts/list", {})).result.prompts.filter(({ _meta }) => _meta);
      expect([listed.length, new Set(listed.map(({ _meta }) => _meta.version)).size]).toEqual([99, 1]);
    },
    (id) => abandon(message(id, "prompts/get", { name: "hangs" })),
    () => abandon(message(1, "subscriptions/listen", { notifications: { promptsListChanged: true } })),
    () => drop(open({}, "GET").end()),
    () => {
      const sending = open({ "content-length": 1000 });
      sending.write("{");
      return drop(sending);
    },
  ];

  let next = 0;
  const heaps = [];
  for (let round = 1; round <= ROUNDS; round++) {
    const connection = async () => {
      while (next < (REQUESTS * round) / ROUNDS) {
        const id = next++;
        await (id % 23 === 0 ? rare[(id / 23) % rare.length] : common[id % common.length])(id);
      }
    };
    await Promise.all(Array.from({ length: CONNECTIONS }, connection));
    heaps.push((await memoryOf(url)).heapUsed);
  }
  agent.destroy();

  console.log(`Heap after each round, in MB: ${heaps.map((bytes) => (bytes / MB).toFixed(1)).join(", ")}`);
  expect(heaps.at(-1) - heaps[0]).toBeLessThan(3 * MB);
  expect(versions.size).toBeGreaterThan(10);
  // No socket or timer of a dropped request is left.
  await vi.waitFor(async () => expect((await memoryOf(url)).handles).toBeLessThan(idle.handles + 5), 5000);
  expect(server.output).toEqual({ stdout: "", stderr: `promptbars: serving ${url}\n` });
});
