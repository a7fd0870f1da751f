// `generate` is killed and raced while it writes a large library.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { expect, test } from "vitest";
import { chooser, seed } from "../support/random.js";
import { cli, workspace } from "../support/workspace.js";

const many = (text) =>
  Object.fromEntries(
    Array.from({ length: 300 }, (_, id) => [`templates/p${id}.prompt`, `${text} ${id} {{a}}`]),
  );

async function twoVersions() {
  const space = workspace({ ...many("new"), "generated/prompts/mine.ts": "mine" });
  await space.generate();
  const fresh = space.output();
  const old = Object.fromEntries(
    Object.entries(fresh).map(([path, text]) => [`generated/${path}`, text.replace("`new", "`old")]),
  );
  const start = () => spawn(process.execPath, [cli, "generate"], { cwd: space.root, stdio: "ignore" });
  return { space, fresh, old, start };
}

test("killed while it writes, generate leaves whole modules, and the next run cleans up", async () => {
  const { space, fresh, old, start } = await twoVersions();
  const random = chooser(seed);
  const isStaging = () => readdirSync(space.path("generated/prompts")).some((name) => name.endsWith(".tmp"));
  let interrupted = 0;
  for (let round = 0; round < 8; round++) {
    space.write(old);
    const child = start();
    const exited = once(child, "exit");
    while (child.exitCode === null && !isStaging()) await setTimeout(1);
    if (round > 0) await setTimeout(random.below(40));
    child.kill("SIGKILL");
    await exited;
    if (isStaging()) interrupted++;
    const left = space.output();
    for (const path of Object.keys(fresh))
      expect([fresh[path], old[`generated/${path}`]]).toContain(left[path]);
    await space.generate();
    expect(space.output()).toEqual(fresh);
  }
  expect(interrupted).toBeGreaterThan(0);
});

test("runs at the same time all succeed, with the clean result", async () => {
  const { space, fresh, old, start } = await twoVersions();
  space.write({ ...old, "generated/prompts/gone.ts": fresh["prompts/p0.ts"] });
  expect(
    await Promise.all([start(), start(), start()].map(async (child) => (await once(child, "exit"))[0])),
  ).toEqual([0, 0, 0]);
  expect(space.output()).toEqual(fresh);
});
