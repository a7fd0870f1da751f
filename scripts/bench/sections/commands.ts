import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { valuesFor } from "../library/model.js";
import { seededLibrary } from "../library/seeded.js";
import { promptbarsProject, promptbarsSource, templatePath } from "../library/templates.js";
import { run } from "../support/processes.js";
import { printTable, type Row, whole } from "../support/table.js";
import { race } from "../support/timing.js";
import { CLI, writeFiles } from "../support/workspace.js";

function commitTemplates(cwd: string): void {
  const identity = ["user.name=bench", "user.email=bench@example.com", "commit.gpgsign=false", "gc.auto=0"];
  for (const args of [
    ["init"],
    ["add", "package.json", "templates"],
    ["commit", "--no-verify", "-m", "Start"],
  ])
    execFileSync("git", [...identity.flatMap((setting) => ["-c", setting]), ...args], {
      cwd,
      stdio: "ignore",
    });
}

const rows: Row[] = [];
for (const { size, rounds } of [
  { size: 10, rounds: 5 },
  { size: 1000, rounds: 5 },
  { size: 10_000, rounds: 1 },
]) {
  const specs = seededLibrary(size);
  const spec = specs[size / 2] ?? assert.fail();
  const cwd = promptbarsProject(specs);
  commitTemplates(cwd);
  writeFiles(cwd, { [templatePath(spec)]: `${promptbarsSource(spec)}One more line.\n` });

  const commands: Record<string, string[]> = {
    generate: [],
    check: [],
    list: [],
    render: [spec.name, "--args", JSON.stringify(valuesFor(spec))],
    diff: ["HEAD"],
    bundle: [],
  };
  const samplers = Object.entries(commands).map(([name, args]): [string, () => number] => [
    name,
    () => run({ cwd, args: [CLI, name, ...args] }).ms,
  ]);
  // The first run of each fills the cache.
  for (const [, sample] of samplers) sample();
  const time = await race(rounds, Object.fromEntries(samplers));
  for (const name of Object.keys(commands).slice(1))
    rows.push({
      what: `\`${name}\`, ${whole(size)} prompts`,
      unit: "ms",
      figure: time(name),
      against: { name: "`generate`, nothing changed", figure: time("generate") },
    });
}

printTable("Other commands", rows);
