import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished, test, vi } from "vitest";
import { connect, kinds } from "../mcp/clients.ts";
import { namesOf, post, rpc, serve } from "./serving.ts";
import { startProcess } from "./spawn.ts";

const script = [fileURLToPath(new URL("server-process.js", import.meta.url))];
const run = (flags = [], env) => startProcess([...script, ...flags], env);

test("over stdio only protocol reaches stdout, and the process answers what was asked and ends with stdin", async () => {
  const { child, output, exit } = run();
  const opening = {
    protocolVersion: "2025-11-25",
    capabilities: {},
    clientInfo: { name: "test", version: "1" },
  };
  const requests = [
    rpc("initialize", opening, 1),
    rpc("prompts/get", { name: "noisy" }, 2),
    rpc("prompts/get", { name: "payroll" }, 3),
    rpc("prompts/get", { name: "slow" }, 4),
  ];
  child.stdin.write(requests.map((request) => `${JSON.stringify(request)}\n`).join(""));
  child.stdin.end();
  expect(await exit).toBe(0);
  const replies = output.stdout
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line))
    .sort((a, b) => a.id - b.id);
  expect(replies.map(({ result }) => result.serverInfo ?? result.messages[0].content.text)).toEqual([
    { name: "from-config", version: "1.0.0" },
    "Quiet.",
    "Salaries.",
    "Done.",
  ]);
  expect(output.stderr).toBe(
    "logged by the config\nlogged by a handler\nwritten by a handler\nslow started\n",
  );
});

test.each(Object.keys(kinds))(
  "a reload over stdio tells %s, and keeps the hand-written prompts",
  async (kind) => {
    const onChange = vi.fn();
    const transport = new kinds[kind].Stdio({ command: process.execPath, args: script, stderr: "ignore" });
    const client = await connect(kind, transport, { onChange });
    await client.getPrompt({ name: "reload" });
    await vi.waitFor(() => expect(onChange).toHaveBeenCalledOnce(), 10_000);
    expect(namesOf(await client.listPrompts())).toEqual([
      "greeting",
      "noisy",
      "reload",
      "large",
      "hangs",
      "slow",
    ]);
  },
);

test("flags and the environment set up HTTP, and SIGTERM drains it", async () => {
  const folder = mkdtempSync(join(tmpdir(), "promptbars-audit-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const audit = join(folder, "audit.jsonl");
  const flags = [
    "--http",
    "--port",
    "0",
    "--tools",
    "--page-size",
    "7",
    "--rate-limit",
    "0",
    "--audit",
    audit,
  ];
  const server = run(flags, { PROMPTBARS_TOKEN: "s3cret", PROMPTBARS_TOKEN_SCOPES: "hr, finance" });
  const url = await server.url();
  const call = async (...request) =>
    (await post(url, rpc(...request), { authorization: "Bearer s3cret" })).body.result;
  expect((await post(url)).status).toBe(401);
  expect(namesOf(await call("prompts/list")).slice(5)).toEqual(["login", "payroll"]);
  expect((await call("tools/list")).tools).toHaveLength(2);

  const slow = call("prompts/get", { name: "slow" });
  await server.printed(/slow started/);
  server.child.kill("SIGTERM");
  expect((await slow).messages[0].content.text).toBe("Done.");
  expect(await server.exit).toBe(0);
  expect(JSON.parse(readFileSync(audit, "utf8"))).toMatchObject({ prompt: "slow", outcome: "ok" });
});

test.each([
  [["--htp"], {}, 2, "Unknown option '--htp'"],
  [["--port", "80"], {}, 2, "--port needs --http"],
  [["--http", "--port", "http"], {}, 2, "--port must be a whole number from 0 to 65535"],
  [["--http", "--port", "0", "--host", "0.0.0.0"], {}, 1, "lets other machines in"],
  [["--http", "--port", "0"], { PROMPTBARS_TOKEN: "" }, 1, "PROMPTBARS_TOKEN is set, but empty"],
  [["--http", "--port", "0"], { DUPLICATE: "1" }, 1, 'Two prompts are named "greeting"'],
  [["--http", "--port", "0"], { NO_SETTINGS: "1" }, 1, "must give an object"],
  [["--http", "--port", "0"], { PROMPTBARS_TOKEN_SCOPES: "hr" }, 1, "there is no token"],
  [
    ["--http", "--port", "0"],
    {
      AUTH: '{"token":"s3cret","scopes":["hr"]}',
      PROMPTBARS_TOKEN: "s3cret",
      PROMPTBARS_TOKEN_SCOPES: "sales",
    },
    1,
    "Both PROMPTBARS_TOKEN_SCOPES and",
  ],
  [
    ["--http", "--port", "0"],
    {
      AUTH: '{"token":"s3cret","scopes":["hr"]}',
      PROMPTBARS_TOKEN_SCOPES: "sales",
    },
    1,
    "Both PROMPTBARS_TOKEN_SCOPES and",
  ],
])("%j with %j fails in one line", async (flags, env, code, words) => {
  const { output, exit } = run(flags, env);
  expect(await exit).toBe(code);
  expect(output.stderr).toMatch(/^promptbars: .*\n$/);
  expect(output.stderr).toContain(words);
});

test.each([{}, { PROMPTBARS_TOKEN: "s3cret" }])(
  "the environment's scopes hold for the config's token, with %j",
  async (more) => {
    const env = { AUTH: '{"token":"s3cret"}', PROMPTBARS_TOKEN_SCOPES: "hr finance", ...more };
    const url = await run(["--http", "--port", "0"], env).url();
    const { body } = await post(url, rpc("prompts/list"), { authorization: "Bearer s3cret" });
    expect(namesOf(body.result)).toContain("payroll");
  },
);

test("a port that is taken is named", async () => {
  const { port } = new URL((await serve()).url);
  const { output, exit } = run(["--http", "--port", port]);
  expect(await exit).toBe(1);
  expect(output.stderr).toBe(`promptbars: Port ${port} on 127.0.0.1 is in use. Choose another.\n`);
});

test("--help lists the flags and the environment", async () => {
  const { output, exit } = run(["--help"]);
  expect(await exit).toBe(0);
  expect(output.stdout).toMatch(/--rate-limit <per second> .*PROMPTBARS_TOKEN_SCOPES/s);
});
