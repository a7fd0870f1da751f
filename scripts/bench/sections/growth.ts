import assert from "node:assert/strict";
import { generate } from "promptbars/build";
import { importGenerated } from "../library/generated.js";
import { type Spec, valuesFor, wireCall, writeTurn } from "../library/model.js";
import { seededLibrary } from "../library/seeded.js";
import { bundledServer, handlebars, promptbarsProject } from "../library/templates.js";
import { megabytes, PEAK, reportingPeak, totalMegabytes } from "../support/memory.js";
import { type Command, run, start } from "../support/processes.js";
import { openSession, timeStart } from "../support/stdio.js";
import { printTable, type Row } from "../support/table.js";
import { elapsed, perCall, race } from "../support/timing.js";
import { CLI, forgetOutput, remove, ROOT, writeFiles } from "../support/workspace.js";

const rows: Row[] = [];

/** Compares the same work on an input and on one a tenth of its size. */
async function tenfold<Input>(
  what: string,
  { name, small, large }: { name: string; small: Input; large: Input },
  rounds: number,
  sample: (input: Input) => number | Promise<number>,
): Promise<void> {
  const time = await race(rounds, { small: () => sample(small), large: () => sample(large) });
  rows.push({
    what,
    unit: "ms",
    figure: time("large"),
    against: { name, figure: time("small") },
    target: { time: 12 },
  });
}

const specs = seededLibrary(10_000);
const libraries = {
  name: "1,000 prompts",
  small: promptbarsProject(specs.slice(0, 1000)),
  large: promptbarsProject(specs),
};
const generating = (cwd: string): Command => ({ cwd, args: [CLI, "generate"] });
const serving = (cwd: string, ...flags: string[]): Command => ({ cwd, args: [CLI, "serve", ...flags] });
const bundles = {
  name: libraries.name,
  small: bundledServer(libraries.small),
  large: bundledServer(libraries.large),
};

// Once, since it is the slowest run of all.
await tenfold("`generate` from nothing, 10,000 prompts", libraries, 1, (cwd) => {
  forgetOutput(cwd);
  return run(generating(cwd)).ms;
});
await tenfold(
  "`generate` with nothing changed, 10,000 prompts",
  libraries,
  3,
  (cwd) => run(generating(cwd)).ms,
);
await tenfold("Start of the bundled server, 10,000 prompts", bundles, 3, timeStart);
for (const cwd of [libraries.small, libraries.large]) await timeStart(serving(cwd));
await tenfold("Start of `promptbars serve`, 10,000 prompts", libraries, 3, (cwd) => timeStart(serving(cwd)));
await tenfold("Start of `promptbars serve --skills`, 10,000 prompts", libraries, 3, (cwd) =>
  timeStart(serving(cwd, "--skills")),
);

const model = start({ cwd: ROOT, args: [...process.execArgv, "scripts/bench/support/mock-model.ts"] });
const modelOrigin = await model.printed(/serving (\S+)\n/);
function timeRun(cwd: string, characters: number): number {
  const spec = specs[0] ?? assert.fail();
  const settings = { baseURL: `${modelOrigin}/${characters}/v1`, model: "mock" };
  writeFiles(cwd, { "promptbars.config.ts": `export default ${JSON.stringify({ run: settings })};` });
  const { ms, stdout } = run({
    cwd,
    args: [CLI, "run", spec.name, "--args", JSON.stringify(valuesFor(spec))],
  });
  remove(cwd, "promptbars.config.ts");
  assert.equal(stdout.length, characters + "\n".length);
  return ms;
}
await tenfold("`promptbars run`, 10,000 prompts", libraries, 3, (cwd) => timeRun(cwd, 1600));
await tenfold(
  "`promptbars run`, an answer of 1 MB",
  { name: "100 kB", small: 1e5, large: 1e6 },
  3,
  (characters) => timeRun(libraries.small, characters),
);
await model.stop();

/** The lines of twenty prompts, with their values, conditions, loops and partials, over and over. */
function longPrompt(bytes: number): Spec {
  const lines = specs
    .slice(0, 20)
    .flatMap(({ turns }) => turns.flatMap((turn) => turn.lines))
    .map((line, index) =>
      typeof line !== "string" && "name" in line ? { ...line, name: `value${index}` } : line,
    );
  const turn = { role: "user" as const, lines, closing: "Go on." };
  const body = `\n${writeTurn(turn, handlebars)}`;
  const closing = turn.closing + body.repeat(Math.round(bytes / body.length) - 1);
  return { name: "long", description: "A long prompt", turns: [{ ...turn, closing }] };
}

const longProject = (bytes: number): string =>
  promptbarsProject([longPrompt(bytes)], `promptbars-${bytes}-bytes`);
// In this process, since loading the compiler would otherwise hide how its work grows.
await tenfold(
  "`generate`, a 1 MB template",
  { name: "100 kB", small: longProject(1e5), large: longProject(1e6) },
  5,
  (cwd) => {
    forgetOutput(cwd);
    return elapsed(async () => assert.deepEqual((await generate({ cwd })).diagnostics, []));
  },
);

const quoting: Spec = {
  name: "quoting",
  description: "A prompt for a long argument",
  turns: [
    {
      role: "user",
      lines: [
        { kind: "text", name: "code", description: "The code", label: "Code" },
        '{{fence code "js"}}',
        '{{tag "doc" code}}',
      ],
      closing: "Review it.",
    },
  ],
};
const quotingProject = promptbarsProject([quoting], "promptbars-quoting");
const code = (bytes: number): string =>
  Buffer.alloc(bytes, 'const text = `<b>${name}</b>` + "!";\n').toString();
const longArguments = { name: "100 kB", small: { code: code(1e5) }, large: { code: code(1e6) } };
const prompt = (await importGenerated(quotingProject))(quoting);
await tenfold("`render`, a 1 MB argument", longArguments, 7, (values) =>
  perCall(100, () => prompt.render(values)),
);
const session = await openSession(bundledServer(quotingProject));
await tenfold("`prompts/get` over stdio, a 1 MB argument", longArguments, 7, (values) =>
  perCall(200, () => session.request("prompts/get", { name: quoting.name, arguments: values })),
);
await session.stop();

async function peakWhileServing(server: Command, asked: readonly Spec[]): Promise<number> {
  const measured = await openSession(reportingPeak(server));
  for (const spec of asked) await measured.request("prompts/get", wireCall(spec));
  const peak = measured.printed(PEAK);
  measured.child.stdin.end();
  return megabytes(await peak);
}

const memory = (what: string, figure: number, under?: number): void =>
  void rows.push({
    what: `Peak memory at 10,000 prompts: ${what}`,
    unit: "MB",
    figure,
    target: under ? { under } : undefined,
  });
for (const [name, server] of [
  ["bundled server", bundles.large],
  ["`promptbars serve`", serving(libraries.large)],
  // It is the compiler as well, and keeps all that a rebuild needs.
  ["`promptbars serve --watch`", serving(libraries.large, "--watch")],
] as const) {
  memory(`${name}, after the list`, await peakWhileServing(server, []));
  memory(`${name}, after getting each`, await peakWhileServing(server, specs));
}
forgetOutput(libraries.large);
memory(
  "`generate` from nothing",
  totalMegabytes(run(reportingPeak(generating(libraries.large))).stderr),
  1000,
);

printTable("Growth", rows);
