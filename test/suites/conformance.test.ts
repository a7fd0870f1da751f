// The official conformance scenarios, against the generated server of a library of prompt files.
import { join } from "node:path";
import { generate } from "promptbars/build";
import { beforeAll, expect, test } from "vitest";
import { startProcess } from "../server/spawn.ts";
import { here, newerNode, scratchFolder } from "./setup.ts";

const everyEra = [
  "prompts-list",
  "prompts-get-simple",
  "prompts-get-with-args",
  "prompts-get-embedded-resource",
  "prompts-get-with-image",
  "completion-complete",
];

const scenarios = {
  "2025-06-18": [...everyEra, "server-initialize", "ping"],
  "2025-11-25": [...everyEra, "server-initialize", "ping", "dns-rebinding-protection"],
  "2026-07-28": [...everyEra, "dns-rebinding-protection", "input-required-result-non-tool-request"],
};

const out = join(scratchFolder(), "generated");
const runner = here("tools/node_modules/@modelcontextprotocol/conformance/dist/index.js");

beforeAll(async () => {
  const { diagnostics } = await generate({ templates: here("conformance"), out });
  expect(diagnostics).toEqual([]);
});

test.each(Object.entries(scenarios))("revision %s", async (revision, names) => {
  const url = await startProcess(["--import", "tsx", join(out, "server.ts"), "--http", "--port", "0"]).url();
  for (const name of names) {
    const flags = ["--url", url, "--scenario", name, "--spec-version", revision];
    const { exit, output } = startProcess([runner, "server", ...flags], {}, newerNode);
    expect.soft(await exit, name).toBe(0);
    expect.soft(output.stdout, name).toMatch(/Passed: ([1-9]\d*)\/\1, 0 failed, 0 warnings/);
  }
});
