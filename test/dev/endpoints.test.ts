import { existsSync, readFileSync } from "node:fs";
import { request } from "node:http";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { connectHttp, failureOf, kinds, textsOf } from "../mcp/clients.ts";
import { namesOf, post, rpc } from "../server/serving.ts";
import { runCli, startDev, temporaryProject } from "./start.ts";

const GREET = "templates/greet.prompt.hbs";
const greet = { [GREET]: '{{role "system"}}Be kind.{{role "user"}}Hello {{who}}' };
const config = (server) => ({
  "promptbars.config.ts": `import { definePrompt } from "promptbars";\nexport default { server: ${server} };`,
});

const start = (files, ...flags) => startDev(temporaryProject(files), ...flags);
const render = async ({ origin }, name, wire = {}) =>
  (await post(`${origin}/api/render`, { name, arguments: wire })).body;
const eventually = (check) => vi.waitFor(check, 20_000);

/** What a page that opened now would be told. */
async function stateOf({ origin }) {
  let text = "";
  for await (const chunk of (await fetch(`${origin}/api/events`)).body.pipeThrough(new TextDecoderStream())) {
    if ((text += chunk).endsWith("\n\n")) break;
  }
  return JSON.parse(/^data: (.*)/m.exec(text)[1]);
}

/** Unlike `fetch`, this sends any Host header. */
function statusOf(url, method, headers) {
  return new Promise((resolve, reject) => {
    request(url, { method, headers, agent: false }, (response) => {
      resolve(response.statusCode);
      response.destroy();
    })
      .on("error", reject)
      .end();
  });
}

test("every endpoint refuses a foreign Host or Origin, even one that the config lets reach /mcp", async () => {
  const { origin } = await start({
    ...greet,
    ...config('{ public: true, allowedHosts: ["team.example"], allowedOrigins: ["https://team.example"] }'),
  });
  expect(origin).toMatch(/^http:\/\/127\.0\.0\.1:/);
  for (const route of [
    "GET /",
    "GET /page.js",
    "GET /api/events",
    "GET /api/prompt?name=greet",
    "POST /api/render",
  ]) {
    const [method, path] = route.split(" ");
    const status = (headers) => statusOf(origin + path, method, headers);
    expect(await status({ host: "team.example" }), route).toBe(403);
    expect(await status({ origin: "https://team.example" }), route).toBe(403);
    expect(await status({ origin: "null" }), route).toBe(403);
    // A POST that a form on another local port could send lacks the JSON content type.
    expect(await status({ origin }), route).toBe(method === "GET" ? 200 : 415);
  }
  const list = async (headers) => (await post(`${origin}/mcp`, rpc("prompts/list"), headers)).status;
  expect([await list({ host: "team.example" }), await list({ host: "other.example" })]).toEqual([200, 403]);

  const { headers } = await fetch(origin);
  expect(headers.get("content-security-policy")).toMatch(/^default-src 'none'; script-src 'self';/);
  expect((await post(`${origin}/api/render`, { name: "greet", arguments: { who: 1 } })).status).toBe(400);
  expect((await post(`${origin}/api/render`, { name: "gone", arguments: {} })).status).toBe(404);
});

test("the preview is the server's own result, with the config's middleware, resolvers and prompts", async () => {
  const dev = await start({
    ...greet,
    "templates/logs.prompt.hbs": '{{resource "logs://recent"}}',
    ...config(`{
      resolvers: { logs: () => "3 errors" },
      middleware: [async (call, next) => [...(await next()), { role: "user", content: "Signed." }]],
      prompts: [definePrompt("now", { handler: async () => [{ role: "user", content: "It is noon." }] })],
    }`),
  });
  const client = await connectHttp("sdk 1", `${dev.origin}/mcp`);
  for (const [name, wire] of [
    ["greet", { who: "Ada" }],
    ["logs", {}],
    ["now", {}],
  ]) {
    const { result } = (await render(dev, name, wire)).rendering;
    expect(result).toEqual(await client.getPrompt({ name, arguments: wire }));
  }
  const { messages, bytes } = (await render(dev, "greet", { who: "민" })).rendering;
  expect(messages.map(({ role, content }) => `${role}: ${content}`)).toEqual([
    "system: Be kind.",
    "user: Hello 민",
    "user: Signed.",
  ]);
  expect(bytes).toEqual([8, 9, 7]);
  expect((await render(dev, "logs")).rendering.messages[0].content.resource.text).toBe("3 errors");
});

test("the page needs no scope or token and has no rate limit, while /mcp keeps them", async () => {
  const token = "a-long-token-for-this-test-only-0123456789";
  const dev = await start({
    ...greet,
    "templates/payroll.prompt.hbs": "---\nscopes: [hr]\n---\nSalaries",
    ...config(`{ auth: { token: "${token}" }, rateLimit: { perSecond: 2 } }`),
  });
  const list = (headers) => post(`${dev.origin}/mcp`, rpc("prompts/list"), headers);
  const bearer = { authorization: `Bearer ${token}` };
  expect((await list()).status).toBe(401);
  expect(namesOf((await list(bearer)).body.result)).toEqual(["greet"]);

  const burst = (call) => Promise.all(Array.from({ length: 30 }, call));
  for (const { rendering } of await burst(() => render(dev, "payroll")))
    expect(rendering.messages[0].content).toBe("Salaries");
  expect((await burst(() => list(bearer))).map(({ status }) => status)).toContain(429);
});

test("no value reaches the terminal, even through an exception, and no secret the typed call", async () => {
  const dev = await start({
    "templates/login.prompt.hbs":
      "---\narguments:\n  - { name: user, required: true }\n  - { name: api-key, sensitive: true, default: none }\n" +
      "  - { name: tries, type: integer, default: 1 }\n---\n{{user}} {{[api-key]}} {{tries}}",
    ...config(`{
      audit: process.stderr,
      middleware: [({ args }, next) => {
        if (args.tries === 13) throw new Error("No luck for " + JSON.stringify(args));
        return next();
      }],
    }`),
  });
  const wire = { user: "value-one", "api-key": "value-two" };
  const before = { ...dev.output };
  expect((await render(dev, "login", wire)).rendering.call).toContain(
    'login.render({ user: "value-one", "api-key": PROMPT_API_KEY })',
  );
  expect((await render(dev, "login", { ...wire, tries: "value-three" })).problems).toEqual([
    { argument: "tries", text: "tries must be an integer" },
  ]);
  const [{ text }] = (await render(dev, "login", { ...wire, tries: "13" })).problems;
  expect(text).toContain("Error: [sensitive]");
  expect(text).toContain("promptbars.config.ts");
  expect(text).not.toContain("/dist/");
  await post(`${dev.origin}/api/render`, '{"name":"login","arguments":{"user":"value-four');
  dev.child.kill();
  await dev.exit;
  expect(dev.output).toEqual(before);
});

test("a save tells MCP clients, and a broken one leaves the last good library served", async () => {
  const dev = await start(greet);
  const heard = new Set();
  const clients = await Promise.all(
    Object.keys(kinds).map((kind) =>
      connectHttp(kind, `${dev.origin}/mcp`, { onChange: () => heard.add(kind) }),
    ),
  );
  let saves = 0;
  // An older client opens its stream a moment after it has connected.
  await vi.waitFor(
    () => {
      if (heard.size < clients.length) dev.save(GREET, `Goodbye {{who}}{{! ${saves++} }}`);
      expect(heard.size).toBe(clients.length);
    },
    { timeout: 20_000, interval: 300 },
  );
  dev.save(GREET, "{{#if who}}");
  await dev.printed(/serving 1 prompt until the templates have no errors/);
  for (const client of clients)
    expect(textsOf(await client.getPrompt({ name: "greet", arguments: { who: "Ada" } }))).toEqual([
      "Goodbye Ada",
    ]);
});

test("it starts on broken templates, and serves them once they are mended", async () => {
  const dev = await start({ [GREET]: "{{#if who}}" });
  expect(await stateOf(dev)).toMatchObject({ prompts: [], errors: [{ file: GREET }] });
  expect((await failureOf(connectHttp("sdk 1", `${dev.origin}/mcp`))).message).toContain("has not started");
  dev.save(GREET, "Hello");
  await dev.printed(/loaded 1 prompt/);
  expect(namesOf(await (await connectHttp("sdk 1", `${dev.origin}/mcp`)).listPrompts())).toEqual(["greet"]);
});

test("while one file is broken the page follows the others, and /mcp stays with the last good library", async () => {
  const dev = await start({ ...greet, "templates/other.prompt.hbs": "---\nname: other\n---\nBefore" });
  dev.save(GREET, "{{#if who}}");
  await dev.printed(/serving 2 prompts until/);
  dev.save("templates/other.prompt.hbs", "---\nname: other\n---\nAfter");
  dev.save("templates/twin.prompt.hbs", "---\nname: other\n---\nTwin");
  await eventually(async () =>
    expect(await stateOf(dev)).toMatchObject({ errorCount: 2, outdated: ["greet"] }),
  );
  expect((await render(dev, "other")).rendering.messages[0].content).toBe("After");
  expect((await render(dev, "greet", { who: "Ada" })).rendering.messages[1].content).toBe("Hello Ada");
  const client = await connectHttp("sdk 1", `${dev.origin}/mcp`);
  expect(textsOf(await client.getPrompt({ name: "other" }))).toEqual(["Before"]);
});

test("a saved config takes effect, and its faults are shown until they are mended", async () => {
  const dev = await start({ ...greet, ...config("{}") });
  const saveConfig = (server) => dev.save(...Object.entries(config(server))[0]);
  const listStatus = async () => (await post(`${dev.origin}/mcp`)).status;

  saveConfig("{ oops");
  await eventually(async () =>
    expect((await stateOf(dev)).faults).toEqual([expect.stringContaining("config.ts")]),
  );
  dev.save(GREET, "Goodbye");
  await eventually(async () => expect((await render(dev, "greet")).rendering).toBeDefined());
  expect((await stateOf(dev)).faults).toHaveLength(1);

  saveConfig("{ auth: { token: process.env.NOT_SET } }");
  await eventually(async () =>
    expect((await stateOf(dev)).faults).toEqual([expect.stringContaining("The MCP server cannot start")]),
  );
  expect(await listStatus()).toBe(503);
  expect((await render(dev, "greet")).rendering.messages).toHaveLength(1);

  saveConfig('{ middleware: [() => [{ role: "user", content: "Replaced." }]] }');
  await eventually(async () => expect(await stateOf(dev)).toMatchObject({ faults: [], outdated: [] }));
  expect(await listStatus()).toBe(200);
  expect((await render(dev, "greet")).rendering.messages[0].content).toBe("Replaced.");

  // A broken template holds back the prompts, and not the settings.
  dev.save("templates/broken.prompt.hbs", "{{#if");
  await eventually(async () => expect((await stateOf(dev)).errorCount).toBe(1));
  saveConfig('{ auth: { token: "s3cret" } }');
  await eventually(async () => expect(await listStatus()).toBe(401));
  const { body } = await post(`${dev.origin}/mcp`, rpc("prompts/list"), { authorization: "Bearer s3cret" });
  expect(namesOf(body.result)).toEqual(["greet"]);
});

test("generated code follows only where it came from these templates, or --out asks for it", async () => {
  const project = temporaryProject({ ...greet, "drafts/idea.prompt.hbs": "An idea" });
  const path = (file) => join(project.root, file);
  const dev = await startDev(project);
  expect(existsSync(path("generated"))).toBe(false);

  expect(await runCli(project, "generate").exit).toBe(0);
  project.save(GREET, "Goodbye {{who}}");
  await dev.printed(/updated 1 generated file/);
  await startDev(project, "--templates", "drafts");
  expect(readFileSync(path("generated/prompts/greet.ts"), "utf8")).toContain("Goodbye");

  await startDev(project, "--templates", "drafts", "--out", "sketches");
  expect(existsSync(path("sketches/prompts/idea.ts"))).toBe(true);
});

test("a port in use, a bad port and a config that cannot load each end it with one clear line", async () => {
  const dev = await start(greet);
  const { port } = new URL(dev.origin);
  for (const [project, given, message] of [
    [dev, port, `Port ${port} is in use`],
    [dev, "http", "--port must be a whole number"],
    [temporaryProject({ "promptbars.config.ts": 'throw new Error("No config")' }), "0", "No config"],
  ]) {
    const { exit, output } = runCli(project, "dev", "--port", given);
    expect(await exit).toBe(2);
    expect(output.stderr.trim().split("\n")).toEqual([expect.stringContaining(message)]);
  }
});
