// The rules of the wire hold however prompts are served, and whoever calls.
import { fileURLToPath } from "node:url";
import { InMemoryTransport } from "@modelcontextprotocol/sdk/inMemory.js";
import { McpServer as FirstServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { createMcpHandler, McpServer as SecondServer } from "@modelcontextprotocol/server";
import { completer, registerPrompts } from "promptbars/mcp";
import { defineServer } from "promptbars/server";
import { describe, expect, onTestFinished, test } from "vitest";
import { complete, connect, connectHttp, failureOf, kinds, MODERN, textsOf } from "./clients.ts";
import { library, review } from "./library.js";

const settings = {
  log: () => {},
  completers: [completer(review, "code", (typed, others) => [`${typed}:${JSON.stringify(others)}`])],
};

function registered(McpServer) {
  const server = new McpServer({ name: "own", version: "1.0.0" });
  registerPrompts(server, library, settings);
  return server;
}

async function inMemory(McpServer, kind, options) {
  const [near, far] = InMemoryTransport.createLinkedPair();
  await registered(McpServer).connect(far);
  return connect(kind, near, options);
}

const script = fileURLToPath(new URL("../server/server-process.js", import.meta.url));

const setups = [
  {
    name: "registerPrompts on sdk 1",
    forms: true,
    open: (options) => inMemory(FirstServer, "sdk 1", options),
  },
  {
    name: "registerPrompts on server 2",
    forms: true,
    open: (options) => inMemory(SecondServer, "sdk 1", options),
  },
  {
    name: "registerPrompts on server 2, 2026",
    forms: true,
    open(options) {
      const handler = createMcpHandler(() => registered(SecondServer));
      const fetch = (url, init) => handler.fetch(new Request(url, init));
      return connect(MODERN, new kinds[MODERN].Http(new URL("http://localhost/mcp"), { fetch }), options);
    },
  },
  ...Object.keys(kinds).flatMap((kind) => [
    {
      name: `stdio, ${kind}`,
      forms: true,
      open(options) {
        const spawn = { command: process.execPath, args: [script], stderr: "ignore" };
        return connect(kind, new kinds[kind].Stdio(spawn), options);
      },
    },
    {
      name: `HTTP, ${kind}`,
      // Asking an older client would tie its reply to one replica.
      forms: kind === MODERN,
      async open(options) {
        const { url, close } = await defineServer({ prompts: library, ...settings }).listen({ port: 0 });
        onTestFinished(close);
        return connectHttp(kind, url, options);
      },
    },
  ]),
];

describe.each(setups)("$name", ({ open, forms }) => {
  test("lists, renders, completes and refuses", async () => {
    const client = await open();
    const get = (name, args) => client.getPrompt({ name, arguments: args });

    const { prompts } = await client.listPrompts();
    expect(prompts.map(({ name }) => name)).toEqual(expect.arrayContaining(library.map(({ name }) => name)));
    expect(prompts.find(({ name }) => name === "greeting").title).toBeUndefined();
    expect(prompts[0]).toMatchObject({
      name: "review",
      title: "Code review",
      description: "Review a change",
    });
    expect(prompts[0].arguments).toEqual([
      { name: "code", description: "The code", required: true },
      {
        name: "language",
        description: "One of: typescript, python, go; default: typescript",
        required: false,
      },
      { name: "depth", description: "An integer; default: 2", required: false },
      { name: "strict", description: "True or false", required: false },
      { name: "concerns", description: "A JSON array like [string, ...]", required: false },
      { name: "focus", required: false },
    ]);

    const wire = { code: " x\r\n", language: " GO ", depth: "", strict: "No", concerns: '["a"]' };
    const args = { code: " x\r\n", language: "go", depth: 2, strict: false, concerns: ["a"] };
    expect(await get("review", wire)).toMatchObject({
      description: "Review a change",
      _meta: { version: "1.2.0" },
      messages: [
        { role: "user", content: { type: "text", text: "You review go." } },
        { role: "user", content: { type: "text", text: JSON.stringify(args) } },
      ],
    });
    expect(textsOf(await get("greeting"))).toEqual(["Hello."]);
    expect(textsOf(await get("번역", { 원문: "눈" }))).toEqual(["옮기기: 눈"]);
    expect(textsOf(await get("constructor", { toString: "b" }))).toEqual(["none b"]);
    expect(textsOf(await get("constructor", { constructor: "a", toString: "b" }))).toEqual(["a b"]);

    const invalid = await failureOf(get("review", { language: "cobol", depth: "0", strict: "maybe" }));
    expect(invalid.code).toBe(-32602);
    for (const words of [
      "code is required",
      "typescript, python, go",
      "depth must be at least 1",
      "true or false",
    ])
      expect(invalid.message).toContain(words);
    expect(await failureOf(get("nothing"))).toMatchObject({ code: -32602 });

    for (const how of ["throw", "nested", "role", "block"]) {
      const fault = await failureOf(get("broken", { how }));
      expect(fault.code).toBe(-32603);
      expect(fault.message).toMatch(/Prompt "broken" failed\. The server's log has the cause\.$/);
    }

    expect(await complete(client, "review", "language", "")).toEqual(["typescript", "python", "go"]);
    expect(await complete(client, "review", "language", "P")).toEqual(["python", "typescript"]);
    expect(await complete(client, "review", "strict", "f")).toEqual(["false"]);
    expect(await complete(client, "review", "focus", "saf")).toEqual(["safety", "type safety"]);
    expect(await complete(client, "review", "code", "x", { depth: "3", strict: "?" })).toEqual([
      'x:{"depth":3}',
    ]);
    expect(await complete(client, "login", "password", "")).toEqual([]);
  });

  test(
    forms ? "asks for missing arguments in a form" : "gives the plain error in place of a form",
    async () => {
      const asked = [];
      let reply = { action: "accept", content: { code: "typed in" } };
      const client = await open({ onForm: (form) => (asked.push(form.requestedSchema), reply) });
      const get = () => client.getPrompt({ name: "review", arguments: { code: "", depth: "5" } });
      if (forms) {
        expect(JSON.parse(textsOf(await get())[1])).toMatchObject({ code: "typed in", depth: 5 });
        const properties = { code: { type: "string", title: "code", description: "The code" } };
        expect(asked).toEqual([{ type: "object", properties, required: ["code"] }]);
      }
      reply = { action: "decline" };
      expect(await failureOf(get())).toMatchObject({
        code: -32602,
        message: expect.stringContaining("code is required"),
      });
      // A secret is never asked for.
      expect(await failureOf(client.getPrompt({ name: "login" }))).toMatchObject({ code: -32602 });
      expect(asked).toHaveLength(forms ? 2 : 0);
    },
  );
});
