import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, existsSync, openSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { endpointOf } from "../../src/tasks/run/endpoint.ts";
import { runPrompt } from "../../src/tasks/run/index.ts";
import { KEY, RATED, runConfig, startModel } from "../dev/model.ts";
import { cli } from "../dev/project.ts";
import { runCli, startDev, temporaryProject } from "../dev/start.ts";
import { post } from "../server/serving.ts";

async function model(answer) {
  const started = await startModel(answer);
  onTestFinished(started.close);
  return started;
}

async function finished(project, ...words) {
  const { exit, output } = runCli(project, ...words);
  return { status: await exit, ...output };
}

const saying =
  (...pieces) =>
  async ({ say, finish }) => {
    await say(...pieces);
    await finish();
  };

test("where both streams go to one place, the summary starts a line after the answer", async () => {
  const { baseURL } = await model(({ response }) =>
    response.end(JSON.stringify({ choices: [{ message: { content: "Fine" }, finish_reason: "stop" }] })),
  );
  const { root } = temporaryProject({ "templates/p.prompt": "Text", ...runConfig({ baseURL, model: "m" }) });
  const both = openSync(join(root, "both.txt"), "w");
  await once(
    spawn(process.execPath, [cli, "run", "p"], { cwd: root, stdio: ["ignore", both, both] }),
    "exit",
  );
  closeSync(both);
  expect(readFileSync(join(root, "both.txt"), "utf8")).toMatch(/^Fine\n[\d.]+ s.*\n$/);
});

test("run sends the whole request, streams the answer, and holds it against the output schema", async () => {
  const { baseURL, calls } = await model();
  const project = temporaryProject({
    "templates/rate.prompt.hbs": RATED,
    ...runConfig({ baseURL: `${baseURL}/`, apiKey: `${KEY}\n` }),
  });
  const { exit, output, printed } = runCli(project, "run", "rate", "--arg", "film=기생충");
  const call = await vi.waitUntil(() => calls[0], 20_000);
  expect([call.url, call.headers.authorization]).toEqual(["/v1/chat/completions", `Bearer ${KEY}`]);
  expect(call.body).toMatchObject({
    model: "gpt-5",
    max_completion_tokens: 50,
    stream: true,
    stream_options: { include_usage: true },
    response_format: { json_schema: { schema: { required: ["stars"] } } },
    messages: [
      { role: "system", content: "Rate films." },
      { role: "user", content: "기생충" },
    ],
  });
  await call.say('{"stars"');
  await printed(/stars/, "stdout");
  await saying(": 5}")(call);
  expect([await exit, output.stdout]).toEqual([0, '{"stars": 5}\n']);
  expect(output.stderr).toMatch(
    /^mock-1 · [\d.]+ s, first text at [\d.]+ s · 12 tokens in, 5 out · fits the output schema\n$/,
  );
});

test("an answer that does not fit ends run with 1 and says why, and JSON has the parsed value", async () => {
  const { baseURL, calls } = await model((call) => saying(call.body.messages[1].content)(call));
  const project = temporaryProject({
    "templates/rate.prompt.hbs": RATED,
    ...runConfig({ baseURL, model: "local" }),
  });
  const [bad, good] = await Promise.all([
    finished(project, "run", "rate", "--arg", 'film={"stars": 7.6}'),
    finished(project, "run", "rate", "--arg", 'film=Well: {"stars": "4"}', "--format", "json"),
  ]);
  expect([bad.status, good.status]).toEqual([1, 0]);
  expect(bad.stderr).toMatch(/does not fit the output schema.\n {2}stars: .*integer/);
  expect(JSON.parse(good.stdout)).toMatchObject({
    text: 'Well: {"stars": "4"}',
    value: { stars: 4 },
    usage: { input: 12, output: 5 },
  });
  expect([calls[0].body.model, calls[0].headers.authorization]).toEqual(["local", undefined]);
});

test("run resolves links, and sends nothing without an endpoint, a model or good arguments", async () => {
  const { baseURL, calls } = await model(saying("Fine."));
  const templates = {
    "templates/rate.prompt.hbs": RATED,
    "templates/plain.prompt.hbs": "Hi",
    "templates/logs.prompt.hbs": '---\nmodel: m\n---\n{{resource "logs://recent"}}',
  };
  const project = temporaryProject({
    ...templates,
    ...runConfig({ baseURL }, 'server: { resolvers: { logs: () => "3 errors" } }'),
  });
  const refused = await Promise.all([
    finished(temporaryProject(templates), "run", "plain"),
    finished(project, "run", "plain"),
    finished(project, "run", "rate"),
    finished(temporaryProject({ ...templates, ...runConfig({ baseUrl: baseURL }) }), "run", "plain"),
  ]);
  expect(refused).toMatchObject(
    ["No model is set up", "No model is named", "film is required", 'Did you mean "baseURL"?'].map(
      (text) => ({ status: 2, stderr: expect.stringContaining(text) }),
    ),
  );
  expect(calls).toEqual([]);
  expect((await finished(project, "run", "logs")).stdout).toBe("Fine.\n");
  expect(JSON.stringify(calls[0].body.messages)).toContain("3 errors");
});

describe("what an endpoint does", () => {
  async function run(baseURL, settings = {}) {
    let text = "";
    const outcome = await runPrompt({
      endpoint: endpointOf({ baseURL, apiKey: KEY, model: "m", ...settings }),
      prompt: { name: "p", metadata: {} },
      messages: [{ role: "user", content: "Hi" }],
      onText: (piece) => (text += piece),
    });
    return { ...outcome, text };
  }
  const half = (then) => async (call) => {
    await call.say("Two tides");
    await then(call);
  };

  test.each([
    [
      "a refused key",
      ({ fail }) => fail(401, { error: { message: `Bad key ${KEY}` } }),
      /refused the key \(401\).*\nIt said: Bad key \[key]$/,
    ],
    [
      "a key where a long reply is cut",
      ({ fail }) => fail(500, `${"x".repeat(490)}${KEY}`),
      /failed \(500\).\nIt said: x+\[key]$/,
    ],
    [
      "a 429",
      ({ fail }) => fail(429, { error: "Slow down" }, { "retry-after": "20" }),
      /rate limit.*429.* in 20 s.\nIt said: Slow down/,
    ],
    [
      "a bad request",
      ({ fail }) => fail(400, [{ error: { message: "No such setting" } }]),
      /refused the request \(400\).\nIt said: No such setting/,
    ],
    ["a wrong path", ({ fail }) => fail(404, ""), /\/v1\/chat\/completions was not found \(404\)/],
    ["a redirect", ({ fail }) => fail(307, "", { location: "/elsewhere" }), /redirects \(307\)/],
    [
      "a web page",
      ({ fail }) => fail(200, "<html>Hi", { "content-type": "text/html" }),
      /not a chat completion/,
    ],
    [
      "plain text",
      ({ fail }) => fail(200, "The proxy is running", { "content-type": "text/plain" }),
      /not a chat completion.*\nIt said: The proxy is running/,
    ],
    [
      "an error event",
      half(({ response }) => response.end('event: error\ndata: {"message":"Overloaded"}\n\n')),
      /failed while answering.\nIt said: Overloaded/,
      "Two tides",
    ],
    [
      "a refusal",
      ({ delta, finish }) => delta({ refusal: "I can't." }).then(() => finish()),
      /model refused to answer.\nIt said: I can't./,
    ],
    ["no text", ({ finish }) => finish(), /answer is empty/],
    ["a filter", half(({ finish }) => finish("content_filter")), /content filter/, "Two tides"],
    ["the token limit", half(({ finish }) => finish("length")), /cut off/, "Two tides"],
    [
      "an error event",
      half(({ send }) => send('data: {"error":{"message":"Overloaded"}}\n\n')),
      /while answering.\nIt said: Overloaded/,
      "Two tides",
    ],
    ["a dropped stream", half(({ response }) => response.destroy()), /connection dropped/, "Two tides"],
    ["a stream that ends early", half(({ response }) => response.end()), /connection dropped/, "Two tides"],
    ["an endless event", ({ send }) => send(`data: ${"x".repeat(5e6)}`), /too large/],
  ])("%s has a clear message, and is not tried again", async (_, answer, message, text = "") => {
    const { baseURL, calls } = await model(answer);
    expect(await run(baseURL)).toMatchObject({ error: expect.stringMatching(message), text });
    expect(calls).toHaveLength(1);
    await vi.waitUntil(() => calls[0].isClosed);
  });

  test.each([
    ["before its headers", () => {}],
    ["in the middle", half(() => {})],
    [
      "behind a proxy's comments",
      ({ send, response }) => {
        const timer = setInterval(() => send(": waiting\n\n"), 20);
        response.on("close", () => clearInterval(timer));
      },
    ],
  ])("a hang %s is ended", async (_, answer) => {
    const { baseURL } = await model(answer);
    expect((await run(baseURL, { timeoutMs: 300 })).error).toMatch(/sent nothing for 0.3 s.*run.timeoutMs/);
  });

  test("an endless answer is ended", async () => {
    const { baseURL } = await model(async (call) => {
      while (!call.isClosed) await call.say("again ".repeat(2000));
    });
    expect((await run(baseURL)).error).toMatch(/passed 1,000,000 characters/);
  });

  test("an endpoint that is down, or wants a key that is not set, says so", async () => {
    const { baseURL, close } = await model(({ fail }) => fail(401, "", { connection: "close" }));
    expect((await run(baseURL, { apiKey: undefined })).error).toMatch(/wants a key.*is empty/);
    close();
    const { error } = await run(`${baseURL}?code=hidden`);
    expect(error).toMatch(/\/v1\/chat\/completions cannot be reached: .*ECONNREFUSED/);
    expect(error).not.toContain("hidden");
  });

  test("an answer arrives whole when it is not streamed, or is cut inside a character", async () => {
    const whole = await model(({ fail }) =>
      fail(200, { choices: [{ message: { content: "안녕" }, finish_reason: "stop" }] }),
    );
    const bytes = await model(async ({ send, finish }) => {
      for (const byte of Buffer.from('data: {"choices":[{"delta":{"content":"안녕"}}]}\r\n\r\n'))
        await send(Buffer.of(byte));
      await finish();
    });
    for (const { baseURL } of [whole, bytes])
      expect(await run(baseURL)).toMatchObject({ text: "안녕", error: undefined });
  });

  test("a key in the answer is masked wherever the pieces end, and a stand-in key is left alone", async () => {
    const { baseURL } = await model(saying(...`sk-${KEY} and ollama`.split("")));
    expect((await run(baseURL)).text).toBe("sk-[key] and ollama");
    expect((await run(baseURL, { apiKey: "ollama" })).text).toContain("and ollama");
  });
});

test.each([
  [{ baseURL: undefined }, '"run.baseURL" in the config must be a URL'],
  [{ baseURL: "localhost:11434" }, "must be a URL"],
  [{ baseURL: `https://me:${KEY}@models.invalid` }, "no user or password"],
  [{ baseURL: "https://models.invalid", apiKey: `${KEY}\nmore` }, '"run.apiKey"'],
])("a slip in the run settings is named, and no value is quoted: %#", (settings, message) => {
  expect(() => endpointOf(settings)).toThrow(message);
  expect(() => endpointOf(settings)).not.toThrow(KEY);
});

test("the key stays out of a bundle", async () => {
  const run = `{ baseURL: "https://models.invalid/v1", apiKey: key }`;
  const project = (fields) =>
    temporaryProject({
      "templates/p.prompt.hbs": "Hi",
      "promptbars.config.ts": `// 설정\nimport { defineConfig } from "promptbars/config";\nconst key = "${KEY}";\nexport default defineConfig({ ${fields}, server: async () => ({ name: "kept-name" }) });`,
    });
  const [plain, spread] = [project(`run: ${run}`), project(`...{ run: ${run} }`)];
  const [written, refused] = await Promise.all([finished(plain, "bundle"), finished(spread, "bundle")]);
  expect(written.status).toBe(0);
  const bundle = readFileSync(join(plain.root, "server.mjs"), "utf8");
  expect([bundle.includes("kept-name"), bundle.includes(KEY), bundle.includes("models.invalid")]).toEqual([
    true,
    false,
    false,
  ]);
  expect(refused).toMatchObject({ status: 2, stderr: expect.stringContaining("would hold the key") });
  expect(existsSync(join(spread.root, "server.mjs"))).toBe(false);
});

test("only the preview page can start a run, and the key reaches neither it nor the terminal", async () => {
  const { baseURL, calls } = await model(({ fail, headers }) => fail(401, { error: headers.authorization }));
  const dev = await startDev(
    temporaryProject({ "templates/rate.prompt.hbs": RATED, ...runConfig({ baseURL, apiKey: KEY }) }),
  );
  const request = { name: "rate", arguments: { film: "Alien" } };
  const start = (headers) =>
    fetch(`${dev.origin}/api/run`, {
      method: "POST",
      headers: { "content-type": "application/json", ...headers },
      body: JSON.stringify(request),
    });
  for (const origin of [
    undefined,
    "null",
    "https://other.example",
    "http://127.0.0.1:1",
    dev.origin.replace("127.0.0.1", "localhost"),
  ])
    expect((await start(origin && { origin })).status, origin).toBe(403);
  expect((await start({ origin: dev.origin, "content-type": "text/plain" })).status).toBe(415);
  await post(`${dev.origin}/api/render`, request);
  expect(calls).toEqual([]);

  const events = await (await start({ origin: dev.origin })).text();
  expect(events).toContain("It said: Bearer [key]");
  // A slip on the key's own line, which a parser's message might quote.
  dev.save("promptbars.config.ts", `export default { run: { apiKey: "${KEY}" oops } };`);
  await dev.printed(/cannot be loaded/);
  expect(dev.output.stderr + dev.output.stdout + events).not.toContain(KEY);
});
