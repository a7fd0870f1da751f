import { join } from "node:path";
import { InMemoryTransport } from "@modelcontextprotocol/sdk/inMemory.js";
import { McpServer as FirstServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { McpServer as SecondServer } from "@modelcontextprotocol/server";
import { definePrompt } from "promptbars";
import { completer, registerPrompts } from "promptbars/mcp";
import { describe, expect, test } from "vitest";
import { checkout, readFolder } from "../support/workspace.ts";
import { complete, connect, failureOf, textsOf } from "./clients.ts";
import { greeting, login, payroll, review } from "./library.js";

describe.each([
  ["sdk 1", FirstServer],
  ["server 2", SecondServer],
])("on %s", (_, McpServer) => {
  const create = () => new McpServer({ name: "own", version: "1.0.0" });

  async function clientOf(server, authInfo, options) {
    const [near, far] = InMemoryTransport.createLinkedPair();
    const send = near.send.bind(near);
    near.send = (message) => send(message, { authInfo });
    await server.connect(far);
    return connect("sdk 1", near, options);
  }

  const namesOn = async (client) => (await client.listPrompts()).prompts.map(({ name }) => name);

  test("the server's own prompts and tools stay", async () => {
    const server = create();
    const text = { type: "text", text: "Mine." };
    server.registerPrompt("before", {}, () => ({ messages: [{ role: "user", content: text }] }));
    server.registerTool("tool", {}, () => ({ content: [text] }));
    registerPrompts(server, { review });
    registerPrompts(server, [greeting]);
    const client = await clientOf(server);
    expect(await namesOn(client)).toEqual(["before", "review", "greeting"]);
    expect(textsOf(await client.getPrompt({ name: "before" }))).toEqual(["Mine."]);
    expect((await client.callTool({ name: "tool" })).content).toEqual([text]);
  });

  test("what cannot be served is refused at once", () => {
    expect(() => registerPrompts(create(), [payroll])).toThrow('Prompt "payroll" has scopes');
    expect(() => registerPrompts(create(), [payroll], { scopes: "hr finance" })).toThrow(
      '"scopes" must be a list',
    );
    expect(() => registerPrompts(create(), [review], { middlewares: [] })).toThrow("is not a setting");
    expect(() => registerPrompts(create(), [review, review])).toThrow('Two prompts are named "review"');
    expect(() => registerPrompts(create(), review)).toThrow("an array or a record of prompts");
    expect(() => registerPrompts(create().server, [review])).toThrow("needs an McpServer");
    expect(() => registerPrompts(create(), [definePrompt("__proto__", { handler: () => [] })])).toThrow(
      "Rename",
    );
    expect(() => registerPrompts(create(), [review], { limits: { timeoutMs: 0 } })).toThrow(
      "limits.timeoutMs",
    );
  });

  test("with a list of scopes, prompts that need more are left out", async () => {
    for (const [scopes, names] of [
      [["hr"], ["greeting"]],
      [
        ["hr", "finance"],
        ["greeting", "payroll"],
      ],
    ]) {
      const server = create();
      registerPrompts(server, [greeting, payroll], { scopes });
      expect(await namesOn(await clientOf(server))).toEqual(names);
    }
  });

  test("with a function, each call is checked, and nothing scoped is completed", async () => {
    const as = (authInfo) => {
      const server = create();
      registerPrompts(server, [review, payroll], { scopes: (auth) => auth?.scopes ?? [] });
      return clientOf(server, authInfo);
    };
    const allowed = await as({ token: "t", clientId: "ada", scopes: ["hr", "finance"] });
    expect(textsOf(await allowed.getPrompt({ name: "payroll" }))).toEqual(["Salaries."]);
    for (const client of [await as(undefined), await as({ token: "t", clientId: "bob", scopes: ["hr"] })]) {
      expect(await failureOf(client.getPrompt({ name: "payroll" }))).toMatchObject({ code: -32602 });
      expect(await complete(client, "payroll", "month", "")).toEqual([]);
    }
  });

  test.each([
    ["gives a string", () => "chrome finance"],
    [
      "throws",
      () => {
        throw new Error("hunter2");
      },
    ],
  ])("a scopes function that %s fails the call, and only the log says why", async (_, scopes) => {
    const [server, logs] = [create(), []];
    registerPrompts(server, [payroll], { scopes, log: (line) => logs.push(line) });
    const failure = await failureOf((await clientOf(server)).getPrompt({ name: "payroll" }));
    expect(failure).toMatchObject({ code: -32603, message: expect.not.stringContaining("hunter2") });
    expect(logs).toEqual([expect.stringContaining("The scopes function failed")]);
  });

  test("a misspelt argument is refused, not dropped", async () => {
    const server = create();
    registerPrompts(server, [review, greeting]);
    const client = await clientOf(server);
    const misspelt = client.getPrompt({ name: "review", arguments: { code: "x", langauge: "go" } });
    expect((await failureOf(misspelt)).message).toContain('did you mean "language"');
    expect((await failureOf(client.getPrompt({ name: "greeting", arguments: { a: "b" } }))).code).toBe(
      -32602,
    );
  });

  test("forms can be turned off", async () => {
    const server = create();
    registerPrompts(server, [review], { forms: false });
    const client = await clientOf(server, undefined, {
      onForm: () => ({ action: "accept", content: { code: "x" } }),
    });
    expect(await failureOf(client.getPrompt({ name: "review" }))).toMatchObject({ code: -32602 });
  });
});

test("a completer is refused for a sensitive or unknown argument", () => {
  expect(() => completer(login, "password", () => [])).toThrow("is sensitive");
  expect(() => completer(login, "pasword", () => [])).toThrow('has no argument "pasword"');
});

test("nothing in the package imports the optional SDK, not even its types", () => {
  const files = Object.entries(readFolder(join(checkout, "dist")));
  const imports = (name) =>
    files.filter(([, code]) => new RegExp(`(?:from |import\\(|require\\()"${name}`).test(code));
  expect(imports("@modelcontextprotocol/server")).not.toEqual([]);
  expect(imports("@modelcontextprotocol/sdk").map(([path]) => path)).toEqual([]);
});
