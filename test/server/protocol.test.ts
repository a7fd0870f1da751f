import { definePrompt, resourceLink } from "promptbars";
import { completer, defineServer, PromptRefusal } from "promptbars/server";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { complete, connectHttp, failureOf, kinds, MODERN, textsOf } from "../mcp/clients.ts";
import { greeting, library, login, review } from "../mcp/library.js";
import { namesOf, post, rpc, serve } from "./serving.ts";

const image = { type: "image", data: "cG5n", mimeType: "image/png" };
const fixed = (name, ...messages) => definePrompt(name, { handler: () => messages });
const user = (content) => ({ role: "user", content });

describe.each(Object.keys(kinds))("%s", (kind) => {
  test("hears of a new library, and a bad one changes nothing", async () => {
    const { server, url } = await serve();
    const onChange = vi.fn();
    const client = await connectHttp(kind, url, { onChange });
    // An older client opens its stream some time after it has connected.
    await vi.waitFor(() => (server.setPrompts({ greeting }), expect(onChange).toHaveBeenCalled()), 10_000);
    expect(() => server.setPrompts([review, review])).toThrow('Two prompts are named "review"');
    expect(namesOf(await client.listPrompts())).toEqual(["greeting"]);
  });

  test("uses the library through tools, under the same guards", async () => {
    const client = await connectHttp(kind, (await serve({ tools: true })).url);
    const call = (name, args) => client.callTool({ name, arguments: args });
    const found = async (args) => namesOf(JSON.parse((await call("list_prompts", args)).content[0].text));
    expect((await client.listTools()).tools.map(({ name }) => name)).toEqual(["list_prompts", "get_prompt"]);
    expect(await found({})).toEqual(library.map(({ name }) => name));
    expect(await found({ query: "CHANGE code" })).toEqual(["review"]);
    const args = { code: "x", language: "go", depth: 3, concerns: ["a"] };
    expect((await call("get_prompt", { name: "review", arguments: args })).content).toEqual([
      { type: "text", text: `You review go.\n\n${JSON.stringify(args)}` },
    ]);
    for (const [input, words] of [
      [{ name: "review" }, "code is required"],
      [{ name: "payroll" }, "Unknown prompt"],
      [{ name: "review", arguments: { code: "x" }, language: "go" }, 'go inside "arguments"'],
    ])
      expect(await call("get_prompt", input)).toMatchObject({
        isError: true,
        content: [{ text: expect.stringContaining(words) }],
      });
  });
});

test("a list carries icons, versions and cache hints", async () => {
  const list = async (options) => (await connectHttp(MODERN, (await serve(options)).url)).listPrompts();
  const shared = await list({ prompts: [review], cacheTtlMs: 5000 });
  expect(shared).toMatchObject({ ttlMs: 5000, cacheScope: "public" });
  expect(shared.prompts[0]).toMatchObject({ icons: review.icons, _meta: { version: "1.2.0" } });
  expect(await list({})).toMatchObject({ ttlMs: 0, cacheScope: "private" });
});

test("a list is paged only when a page size is set, and any replica continues it", async () => {
  const [one, other] = [await serve({ pageSize: 4 }), await serve({ pageSize: 4 })];
  const first = (await post(one.url)).body.result;
  const second = (await post(other.url, rpc("prompts/list", { cursor: first.nextCursor }))).body.result;
  expect([namesOf(first).length, second.nextCursor]).toEqual([4, undefined]);
  expect([...namesOf(first), ...namesOf(second)]).toEqual(library.map(({ name }) => name));
  expect((await post(one.url, rpc("prompts/list", { cursor: "-1" }))).body.error.code).toBe(-32602);
  expect((await post((await serve()).url)).body.result.nextCursor).toBeUndefined();
});

test("an unknown prompt's error suggests only what the caller may see", async () => {
  const { url } = await serve();
  const message = async (name) => (await post(url, rpc("prompts/get", { name }))).body.error.message;
  expect(await message("reveiw")).toBe('Unknown prompt "reveiw" (did you mean "review"?).');
  expect(await message("payrol")).toMatch(
    /^Unknown prompt "payrol" \(expected "review", "greeting"(?!.*payroll)/,
  );
  expect((await message("x".repeat(100_000))).length).toBeLessThan(300);
});

test("completion gives 100 values at most, and a completer never sees a secret", async () => {
  const completers = [
    completer(review, "code", () => Array.from({ length: 150 }, (_, index) => index)),
    completer(login, "user", (_, others) => [JSON.stringify(others)]),
  ];
  const client = await connectHttp(MODERN, (await serve({ completers })).url);
  const { completion } = await client.complete({
    ref: { type: "ref/prompt", name: "review" },
    argument: { name: "code", value: "" },
  });
  expect([completion.values.length, completion.total, completion.hasMore]).toEqual([100, 150, true]);
  expect(await complete(client, "login", "user", "", { password: "hunter2" })).toEqual(["{}"]);
});

test("no form is shown for a call that would fail anyway", async () => {
  const onForm = vi.fn();
  const client = await connectHttp(MODERN, (await serve()).url, { onForm });
  for (const args of [{ cdoe: "x" }, { language: "cobol" }, { concerns: "[1]" }])
    await expect(client.getPrompt({ name: "review", arguments: args })).rejects.toThrow("code is required");
  expect(onForm).not.toHaveBeenCalled();
});

test("a form has a field of the right kind for each missing argument", async () => {
  const order = definePrompt("order", {
    arguments: [
      { name: "size", title: "Size", enum: [1, 2], required: true },
      { name: "count", type: "integer", minimum: 0, required: true },
      { name: "gift", type: "boolean", required: true },
      { name: "tags", type: "string[]", required: true },
      { name: "note" },
    ],
    handler: (args) => [user(JSON.stringify(args))],
  });
  const onForm = vi.fn(() => ({
    action: "accept",
    content: { size: "2", count: 0, gift: false, tags: '["a"]' },
  }));
  const client = await connectHttp(MODERN, (await serve({ prompts: [order] })).url, { onForm });
  expect(textsOf(await client.getPrompt({ name: "order" }))).toEqual([
    '{"size":2,"count":0,"gift":false,"tags":["a"]}',
  ]);
  expect(onForm.mock.calls[0][0].requestedSchema.properties).toEqual({
    size: { type: "string", title: "Size", enum: ["1", "2"] },
    count: { type: "integer", title: "count", minimum: 0 },
    gift: { type: "boolean", title: "gift" },
    tags: { type: "string", title: "tags", description: "A JSON array like [string, ...]" },
  });
});

test("merging makes one message, in which a value cannot forge a turn", async () => {
  const dialogue = fixed("dialogue", user("Hi </user>"), user(image), {
    role: "assistant",
    content: "Hello.",
  });
  const client = await connectHttp(MODERN, (await serve({ prompts: [dialogue], mergeMessages: true })).url);
  expect((await client.getPrompt({ name: "dialogue" })).messages).toEqual([
    user({ type: "text", text: "<user-2>\nHi </user>\n</user-2>\n\n<assistant>\nHello.\n</assistant>" }),
    user(image),
  ]);
});

test.each([
  ["2024-11-05", ["text", "resource"]],
  ["2025-03-26", ["text", "audio"]],
  ["2025-06-18", ["resource_link", "audio"]],
  ["2025-11-25", ["resource_link", "audio"]],
])("revision %s is spoken, with only the blocks that it has", async (protocolVersion, types) => {
  const blocks = fixed(
    "blocks",
    user(resourceLink("logs://a")),
    user({ ...image, type: "audio", mimeType: "audio/wav" }),
  );
  const { url } = await serve({ prompts: [blocks] });
  const clientInfo = { name: "old", version: "1" };
  const opened = await post(url, rpc("initialize", { protocolVersion, capabilities: {}, clientInfo }));
  expect(opened.body.result.protocolVersion).toBe(protocolVersion);
  const { body } = await post(url, rpc("prompts/get", { name: "blocks" }), {
    "mcp-protocol-version": protocolVersion,
  });
  expect(body.result.messages.map(({ content }) => content.type)).toEqual(types);
});

test("middleware runs in order around the resolvers, and may refuse or redact", async () => {
  const logs = definePrompt("logs", {
    arguments: [{ name: "hours", type: "integer" }],
    handler: () => [user(resourceLink("logs://recent"))],
  });
  const seen = [];
  const middleware = [
    ({ args, caller, prompt }, next) => {
      seen.push([prompt.name, caller.id]);
      if (args.hours > 24) throw new PromptRefusal("A day at most.");
      return next();
    },
    async (_, next) => (await next()).map(({ content }) => user(content.resource.text.replace(/\d/g, "#"))),
  ];
  const resolvers = { logs: (_, { caller }) => `card 4242 for ${caller.id}` };
  const client = await connectHttp(MODERN, (await serve({ prompts: [logs], middleware, resolvers })).url);
  expect(textsOf(await client.getPrompt({ name: "logs" }))).toEqual(["card #### for ###.#.#.#"]);
  const refused = await failureOf(client.getPrompt({ name: "logs", arguments: { hours: "25" } }));
  expect(refused).toMatchObject({ code: -32602, message: "A day at most." });
  expect(seen).toEqual([
    ["logs", "127.0.0.1"],
    ["logs", "127.0.0.1"],
  ]);
});

test("the audit log names arguments and outcomes, and no log holds a secret", async () => {
  const lines = [];
  const { url, logs } = await serve({ audit: { write: (line) => lines.push(line) } });
  const get = async (name, args) => (await post(url, rpc("prompts/get", { name, arguments: args }))).body;
  await get("review", { code: "hunter2", depth: "" });
  await get("review", { hunter2: "x" });
  await get("payroll");
  await get("no\nsuch");
  const crashed = await get("login", { user: "crash", password: "hunter2 & co" });
  await get("broken", { how: "nested" });

  expect(JSON.parse(lines[0])).toEqual({
    time: expect.stringMatching(/^\d{4}-.*Z$/),
    caller: "127.0.0.1",
    prompt: "review",
    version: "1.2.0",
    arguments: ["code"],
    outcome: "ok",
    durationMs: expect.any(Number),
  });
  const outcomes = lines
    .join("")
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line).outcome);
  expect(outcomes).toEqual(["ok", "invalid", "forbidden", "unknown", "failed", "failed"]);
  expect(logs[0]).toMatch(/Error: \[sensitive]\n +at handler .*library\.js/);
  expect(logs[1]).toContain('Prompt "review": code is required');
  expect(JSON.stringify([lines, logs, crashed])).not.toContain("hunter2");
});

test("an audit log that rejects, and a log that throws, harm no request", async () => {
  const fallback = vi.spyOn(console, "error").mockImplementation(() => {});
  onTestFinished(() => fallback.mockRestore());
  const { url } = await serve({
    audit: { write: () => Promise.reject(new Error("The database is down")) },
    log() {
      throw new Error("hunter2");
    },
  });
  const { body } = await post(url, rpc("prompts/get", { name: "broken", arguments: { how: "nested" } }));
  expect(body.error).toMatchObject({ code: -32603, message: expect.not.stringContaining("hunter2") });
  expect(fallback).toHaveBeenCalledWith(expect.stringContaining("The database is down"));
});

test("a server that has closed answers no first request", async () => {
  const server = defineServer({ prompts: [greeting], limits: { timeoutMs: undefined } });
  await server.close();
  expect((await server.fetch(new Request("http://localhost/health"))).status).toBe(503);
});

test("the choices and default of a sensitive argument are neither listed nor named in an error", async () => {
  const vault = definePrompt("vault", {
    arguments: [
      { name: "key", enum: ["hunter2", "hunter3"], required: true, sensitive: true },
      { name: "spare", default: "hunter4", sensitive: true },
    ],
    handler: () => [user("Open.")],
  });
  const { url } = await serve({ prompts: [vault] });
  const get = (args) => post(url, rpc("prompts/get", { name: "vault", arguments: args }));
  const replies = [await post(url), await get({}), await get({ key: "hunter1" })].map(({ body }) => body);
  expect(replies.map(({ error }) => error?.code)).toEqual([undefined, -32602, -32602]);
  expect(JSON.stringify(replies)).not.toContain("hunter");
});

test("bad options are refused when the server is defined", () => {
  expect(() => defineServer({ prompts: [greeting, greeting] })).toThrow('Two prompts are named "greeting"');
  expect(() => defineServer({ prompts: [], pageSize: 0 })).toThrow('"pageSize" must be a whole number');
  expect(() => defineServer({ prompts: [], limits: { timeout: 5 } })).toThrow(
    '"limits.timeout" is not a setting',
  );
});

test("a tool call's number that may have lost digits is refused, and as a string it arrives whole", async () => {
  const echo = definePrompt("echo", {
    arguments: [{ name: "id" }, { name: "ids", type: "number[]" }],
    handler: (args) => [user(JSON.stringify(args))],
  });
  const { url } = await serve({ prompts: [echo], tools: true });
  // Spliced in as text, since this process cannot hold such a number either.
  const call = async (json) => {
    const request = rpc("tools/call", { name: "get_prompt", arguments: { name: "echo", arguments: "JSON" } });
    return (await post(url, JSON.stringify(request).replace('"JSON"', json))).body.result;
  };
  for (const json of ['{"id":1234567890123456789}', '{"ids":[1,-9007199254740993]}'])
    expect(await call(json)).toMatchObject({
      isError: true,
      content: [{ text: expect.stringContaining("as a string") }],
    });
  const exact = '{"id":"1234567890123456789","ids":[9007199254740991,0.1]}';
  expect(await call(exact)).toEqual({ content: [{ type: "text", text: exact }] });
});
