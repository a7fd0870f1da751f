import assert from "node:assert/strict";
import { randomUUID } from "node:crypto";
import { argumentsOf } from "../library/model.js";
import { httpServer } from "../library/sdk-servers.js";
import { seededLibrary } from "../library/seeded.js";
import { bundledServer, promptbarsProject } from "../library/templates.js";
import { recordGet, requestsPerSecond } from "../support/http-load.js";
import { start } from "../support/processes.js";
import { printTable, type Row } from "../support/table.js";
import { race } from "../support/timing.js";
import { createProject } from "../support/workspace.js";

const ROUNDS = 5;
const SAMPLE_MS = 1000;
const WARM_UP_MS = 3000;

const specs = seededLibrary(1000);
const spec =
  specs.findLast((each) => each.turns.length === 2 && argumentsOf(each).length === 3) ?? assert.fail();
const byHand = createProject("sdk-http", { "all.js": httpServer(specs), "one.js": httpServer([spec]) });
const { cwd, args } = bundledServer(promptbarsProject(specs));
const token = randomUUID();
const headers = { authorization: `Bearer ${token}`, origin: "http://localhost" };

const servers = {
  promptbars: start({
    cwd,
    args: [...args, "--http", "--port", "0", "--rate-limit", "1000000"],
    env: { PROMPTBARS_TOKEN: token },
  }),
  all: start({ cwd: byHand, args: ["all.js"] }),
  one: start({ cwd: byHand, args: ["one.js"] }),
};
const urlOf = (name: keyof typeof servers): Promise<string> => servers[name].printed(/serving (\S+)\n/);

const guarded = await urlOf("promptbars");
assert.equal((await fetch(guarded, { method: "POST" })).status, 401);
assert.equal(
  (await fetch(guarded, { method: "POST", headers: { ...headers, origin: "https://example.com" } })).status,
  403,
);

const rows: Row[] = [];
for (const revision of ["2026-07-28", "2025-11-25"] as const) {
  const { messages } = await recordGet(guarded, headers, revision, spec);
  async function sampler(name: keyof typeof servers): Promise<() => Promise<number>> {
    const get = await recordGet(await urlOf(name), headers, revision, spec);
    assert.deepEqual(get.messages, messages);
    await requestsPerSecond(get, WARM_UP_MS);
    return () => requestsPerSecond(get, SAMPLE_MS);
  }
  const rate = await race(ROUNDS, {
    promptbars: await sampler("promptbars"),
    all: await sampler("all"),
    one: await sampler("one"),
  });
  const ours = { what: `Protocol ${revision}`, unit: "req/s", figure: rate("promptbars") } as const;
  rows.push(
    { ...ours, against: { name: "SDK 2, 1,000 prompts", figure: rate("all") }, target: { speed: 50 } },
    { ...ours, against: { name: "SDK 2, one prompt", figure: rate("one") }, target: { speed: 0.9 } },
  );
}
for (const server of Object.values(servers)) await server.stop();

printTable("`prompts/get` over HTTP, 1,000 prompts, guards on", rows);
