import assert from "node:assert/strict";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { functionFiles } from "../library/hand-written.js";
import { type Spec, valuesFor } from "../library/model.js";
import { seededLibrary } from "../library/seeded.js";
import { promptbarsProject } from "../library/templates.js";
import { run } from "../support/processes.js";
import { printTable, type Row, whole } from "../support/table.js";
import { race } from "../support/timing.js";
import { buildModule, createProject, type Files, ROOT } from "../support/workspace.js";

const ROUNDS = 7;
const compilerOptions = {
  strict: true,
  module: "nodenext",
  target: "es2023",
  lib: ["es2023"],
  types: [],
  skipLibCheck: true,
  noEmit: true,
};

/** An app that calls every prompt once, and needs text messages back. */
function appFiles(specs: readonly Spec[], library: string, method: string): Files {
  const calls = specs.map(
    (spec) => `results.push(${spec.name}${method}(${JSON.stringify(valuesFor(spec))}));\n`,
  );
  return {
    "tsconfig.json": JSON.stringify({ compilerOptions, files: ["app.ts"] }),
    "app.ts": `import { ${specs.map(({ name }) => name).join(", ")} } from "./${library}/index.js";
export const results: { role: string; content: string }[][] = [];
${calls.join("")}`,
  };
}

async function resultsOf(project: string): Promise<unknown> {
  const app: { results: unknown } = await import(pathToFileURL(await buildModule(project, "app.ts")).href);
  return app.results;
}

const typeCheck = (cwd: string) => (): number =>
  run({ cwd, args: [join(ROOT, "node_modules/typescript/bin/tsc")] }).ms;

const rows: Row[] = [];
for (const size of [10, 1000]) {
  const specs = seededLibrary(size);
  const generated = promptbarsProject(
    specs,
    `promptbars-app-${size}`,
    appFiles(specs, "generated", ".render"),
  );
  const byHand = createProject(`functions-${size}`, {
    ...functionFiles(specs),
    ...appFiles(specs, "library", ""),
  });
  assert.deepEqual(await resultsOf(generated), await resultsOf(byHand));
  const time = await race(ROUNDS, { generated: typeCheck(generated), byHand: typeCheck(byHand) });
  rows.push({
    what: `${whole(size)} prompts and their calls`,
    unit: "ms",
    figure: time("generated"),
    against: { name: "functions by hand", figure: time("byHand") },
    target: size === 1000 ? { time: 2 } : undefined,
  });
}

printTable("`tsc`", rows);
