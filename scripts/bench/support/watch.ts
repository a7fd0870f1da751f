import { randomUUID } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { Spec } from "../library/model.js";
import { promptbarsSource, templatePath } from "../library/templates.js";
import { start } from "./processes.js";
import { elapsed, type Sampler } from "./timing.js";
import { CLI } from "./workspace.js";

/** Lets the watcher finish what it does after a save, which would otherwise slow the next contestant. */
const QUIET_MS = 700;
const GIVE_UP_MS = 30_000;

/** Starts `generate --watch`. `save` edits one template, and times how long its module takes to show the edit. */
export async function watchProject(
  cwd: string,
  spec: Spec,
): Promise<{ save: Sampler; stop(): Promise<void> }> {
  const watcher = start({ cwd, args: [CLI, "generate", "--watch"] });
  await watcher.printed(/Watching/);
  async function save(): Promise<number> {
    const edit = randomUUID();
    const deadline = AbortSignal.timeout(GIVE_UP_MS);
    const ms = await elapsed(async () => {
      writeFileSync(join(cwd, templatePath(spec)), `${promptbarsSource(spec)}${edit}\n`);
      while (!readFileSync(join(cwd, `generated/prompts/${spec.name}.ts`), "utf8").includes(edit))
        await sleep(1, undefined, { signal: deadline });
    });
    await sleep(QUIET_MS);
    return ms;
  }
  return { save, stop: () => watcher.stop() };
}
