import type { Client as SecondClient } from "@modelcontextprotocol/client";
import type { Client as FirstClient } from "@modelcontextprotocol/sdk/client/index.js";
import type { McpServer as FirstServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import type { Server as LowLevelServer, McpServer as SecondServer } from "@modelcontextprotocol/server";
import { definePrompt, type Message } from "promptbars";
import { getPrompt } from "promptbars/client";
import { type AnyMcpServer, completer, registerPrompts } from "promptbars/mcp";
import { defineServer, type ServerConfig } from "promptbars/server";
import { expectTypeOf, test } from "vitest";

declare const firstClient: FirstClient;
declare const secondClient: SecondClient;
declare const firstServer: FirstServer;
declare const secondServer: SecondServer;

const review = definePrompt("review", {
  arguments: [
    { name: "code", required: true },
    { name: "depth", type: "integer", default: 2 },
  ],
  handler: ({ code }) => [{ role: "user", content: code }],
});
const greeting = definePrompt("greeting", { handler: async () => [{ role: "user", content: "Hello." }] });

test("getPrompt takes either client, its options, and the prompt's own arguments", () => {
  expectTypeOf(getPrompt(firstClient, review, { code: "x" }, { timeout: 5 })).toEqualTypeOf<
    Promise<Message[]>
  >();
  expectTypeOf(getPrompt(secondClient, greeting)).toEqualTypeOf<Promise<Message[]>>();
  // @ts-expect-error the arguments are missing
  void getPrompt(firstClient, review);
  // @ts-expect-error depth is a number
  void getPrompt(secondClient, review, { code: "x", depth: "2" });
  // @ts-expect-error a misspelt argument
  void getPrompt(secondClient, review, { code: "x", dept: 2 });
  // @ts-expect-error not an option of the client
  void getPrompt(secondClient, review, { code: "x" }, { timeout: "soon" });
});

test("registerPrompts takes either McpServer, and an array or a record", () => {
  registerPrompts(firstServer, [review, greeting], { scopes: (auth) => auth?.scopes ?? [] });
  registerPrompts(secondServer, { review, greeting }, { audit: process.stderr });
  expectTypeOf<LowLevelServer>().not.toExtend<AnyMcpServer>();
});

test("a completer is typed by its prompt", () => {
  const completeCode = completer(review, "code", (typed, others) => {
    expectTypeOf(others.depth).toEqualTypeOf<number | undefined>();
    return [typed];
  });
  // @ts-expect-error not an argument
  completer(review, "cod", () => []);
  defineServer({ prompts: { review }, completers: [completeCode] });
  expectTypeOf(async () => ({ auth: { token: process.env["TOKEN"] } })).toExtend<ServerConfig>();
});
