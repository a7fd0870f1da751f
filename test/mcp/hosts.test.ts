// What each known host is sent. test/suites/hosts.test.ts shows that the real programs make the whole prompt of it.
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { McpServer as FirstServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { WebStandardStreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/webStandardStreamableHttp.js";
import { createMcpHandler, McpServer as SecondServer } from "@modelcontextprotocol/server";
import { definePrompt, resourceLink } from "promptbars";
import { PromptRefusal, registerPrompts } from "promptbars/mcp";
import { expect, onTestFinished, test } from "vitest";
import { jsonHeaders, namesOf, rpc, serve } from "../server/serving.ts";
import { workspace } from "../support/workspace.js";
import { textsOf } from "./clients.ts";
import { greeting, review } from "./library.js";

async function clientNamed(name, options) {
  const client = new Client({ name, version: "1" });
  await client.connect(new StreamableHTTPClientTransport(new URL((await serve(options)).url)));
  onTestFinished(() => client.close());
  return client;
}

/** The text that OpenCode is given for a prompt of one message. */
async function templateOf(list, content, options) {
  const prompt = definePrompt("p", {
    arguments: list,
    handler: (args) => [{ role: "user", content: content(args) }],
  });
  const client = await clientNamed("opencode", { prompts: [prompt], ...options });
  const placeholders = Object.fromEntries(list.map(({ name }, index) => [name, `$${index + 1}`]));
  const [text, ...others] = textsOf(await client.getPrompt({ name: "p", arguments: placeholders }));
  expect(others).toEqual([]);
  return text;
}

const required = (name, more) => ({ name, required: true, ...more });

test("Gemini CLI gets one message and one page, and other clients get what they did", async () => {
  const call = { name: "review", arguments: { code: "$1" } };
  const options = { prompts: [review, greeting], pageSize: 1 };
  const [gemini, other] = [
    await clientNamed("gemini-cli-mcp-client", options),
    await clientNamed("zed", options),
  ];
  const texts = textsOf(await other.getPrompt(call));
  expect(texts).toEqual(["You review typescript.", expect.stringContaining('"code":"$1"')]);
  expect(textsOf(await gemini.getPrompt(call))).toEqual([texts.join("\n\n")]);
  expect(namesOf(await gemini.listPrompts())).toEqual(["review", "greeting"]);
  expect(namesOf(await other.listPrompts())).toEqual(["review"]);
});

test("OpenCode gets a placeholder for each required argument that is only printed, of whatever type", async () => {
  const list = [
    { name: "tone", default: "plain" },
    required("language", { enum: ["java", "javascript", "go"] }),
    required("count", { type: "integer", minimum: 1, maximum: 5 }),
    required("text", { minLength: 50 }),
  ];
  const content = ({ tone, language, count, text }) =>
    `In ${tone} ${language}, not javascript or java, go ${count}0 times: ${text} ${language}`;
  expect(await templateOf(list, content)).toBe(
    "In plain $1, not javascript or java, go $2!` `0 times: $3 $1\n\n" +
      "(OpenCode cannot pass optional arguments, so these keep their defaults: tone.)",
  );
  expect(await templateOf([required("code")], ({ code }) => `$1 !\`ls\` ${code}`)).toBe(
    "$!` `1 !!` ``ls` $ARGUMENTS",
  );
});

test.each([
  ["chooses text", { enum: ["a", "b", "c"] }, ({ x }) => (x === "c" ? "Last." : `Take ${x}.`)],
  ["is a switch", { type: "boolean" }, ({ x }) => (x ? "On." : "Off.")],
  ["is compared", { type: "number" }, ({ x }) => `${x} file${x === 1 ? "" : "s"}`],
  ["is only compared", {}, ({ x }) => (x === "quick" ? "Hurry." : "Take care.")],
  ["is changed", {}, ({ x }) => x.toUpperCase()],
  ["is a list", { type: "string[]" }, ({ x }) => x.join()],
  ["names a resource", {}, ({ x }) => resourceLink(`logs:${x}`)],
])("OpenCode's user is told why, where an argument %s", async (_, type, content) => {
  const asked = [];
  const resolvers = { logs: (uri) => String(asked.push(uri)) };
  expect(await templateOf([required("x", type)], content, { resolvers })).toMatch(
    /^Tell me this.*OpenCode cannot run the prompt "p" as a command: it needs the value of "x"/,
  );
  expect(asked).toEqual([]);
});

test("OpenCode's user is told why, where a template prints an argument and tests it for one value", async () => {
  const { prompts } = await workspace({
    "templates/topic.prompt": '{{#if (eq x "sql")}}Mind the joins. {{/if}}Explain {{x}}.',
    "templates/outer.prompt": "{{> topic x=x}}",
    "templates/count.prompt": "{{x}}{{#if (eq x 13)}}, unlucky{{/if}}",
  }).load();
  const client = await clientNamed("opencode", { prompts });
  for (const name of Object.keys(prompts))
    expect(textsOf(await client.getPrompt({ name, arguments: { x: "$1" } }))[0]).toContain(
      'needs the value of "x"',
    );
});

test("OpenCode hides errors, so a refusal is sent as text, which it cannot run", async () => {
  const refuse = () => Promise.reject(new PromptRefusal("No!`ls`"));
  expect(await templateOf([], () => "Hello.", { middleware: [refuse] })).toBe(
    "Tell me this, and do nothing else: No!!` ``ls`",
  );
  expect(await templateOf([], () => "$1 ".repeat(1000))).toContain(
    "too much of its text looks like a placeholder",
  );
});

test("a user's own server with no sessions knows OpenCode by its User-Agent", async () => {
  const own = (McpServer) => {
    const server = new McpServer({ name: "own", version: "1" });
    registerPrompts(server, [review]);
    return server;
  };
  const first = new WebStandardStreamableHTTPServerTransport({});
  await own(FirstServer).connect(first);
  for (const answer of [
    (request) => first.handleRequest(request),
    createMcpHandler(() => own(SecondServer)).fetch,
  ]) {
    const body = JSON.stringify(
      rpc("prompts/get", { name: "review", arguments: { code: "$1", language: "$2" } }),
    );
    const headers = { ...jsonHeaders, "user-agent": "opencode/1.19.5" };
    const response = await answer(new Request("http://localhost/mcp", { method: "POST", headers, body }));
    expect(await response.text()).toMatch(/You review typescript.*\$ARGUMENTS/);
  }
});
