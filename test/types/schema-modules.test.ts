// However a schema's module is written, the build reads the bounds that it has when the app runs it.
import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { openProject } from "../../src/workspace/project/project.js";
import { Workspace } from "../../src/workspace/workspace.js";
import { workspace } from "../support/workspace.js";
import { errorsOf, taking } from "./support.js";

const bounded = (most, above = "") =>
  `import { z } from "zod";\n${above}\nexport const Count = z.number().max(${most});\n`;

const modules = {
  plain: bounded(7),
  "default-import": 'import z from "zod";\nexport const Count = z.number().max(7);',
  namespace: 'import * as z from "zod";\nexport * from "node:os";\nexport const Count = z.number().max(7);',
  awaited: bounded("await Promise.resolve(7)"),
  alias: bounded("most", 'import { most } from "@/most";'),
  json: bounded("limits.most", 'import limits from "./lib/limits.json" with { type: "json" };'),
  commonjs: bounded("common.most", 'import common from "./lib/common.cjs";'),
  lazy: bounded('(await import("./lib/most.js")).most'),
  computed: bounded('(await import(`./lib/${"most".trim()}.ts`)).most'),
  url: bounded("most", 'import { most } from "./lib/by-url.js";'),
  dirname: bounded("most", 'import { most } from "./lib/by-dirname.js";'),
  "types-only": bounded(7, 'import { type Row } from "./lib/database.js";\nexport type Id = Row["id"];'),
  "never-called": bounded(7, 'export const open = () => import("./lib/database.js");'),
  "loose-package": bounded("most", 'import { most } from "loose";'),
  decorated: bounded("new Limit().most", "const mark = (it: object) => {};\n@mark class Limit { most = 7; }"),
  jsx: bounded(7, 'export { view } from "./lib/view";'),
};

const reading = (path) =>
  `import { readFileSync } from "node:fs";\nexport const most: number = JSON.parse(readFileSync(${path}, "utf8")).most;`;

const library = {
  "tsconfig.json": JSON.stringify({
    compilerOptions: { verbatimModuleSyntax: true, jsx: "preserve", paths: { "@/*": ["./src/lib/*"] } },
  }),
  "src/lib/most.ts": "export const most = 7;",
  "src/lib/limits.json": '{ "most": 7 }',
  "src/lib/common.cjs": 'module.exports = require(require("node:path").join(__dirname, "limits.json"));',
  "src/lib/by-url.ts": reading('new URL("./limits.json", import.meta.url)'),
  "src/lib/by-dirname.ts": reading("`${__dirname}/limits.json`"),
  "src/lib/database.ts":
    'import "driver";\nexport interface Row { id: string }\nthrow new Error("No database");',
  "src/lib/view.tsx": "export const view = () => <b />;",
};

const packages = {
  "node_modules/driver/index.js": 'require("node:fs").writeFileSync(`${__dirname}/loaded`, "");',
  // Node refuses an import with no extension, and bundlers take it.
  "node_modules/loose/package.json": '{ "type": "module", "main": "index.js" }',
  "node_modules/loose/index.js": 'export { most } from "./most";',
  "node_modules/loose/most.js": "export const most = 7;",
};

const promptFor = (name, code) => ({
  [`src/${name}.ts`]: code,
  [`templates/${name}.prompt.hbs`]: taking(`import("../src/${name}.js").Count`, "{{item}}"),
});

test("a schema's bounds are read through every kind of import", async () => {
  const space = workspace(library);
  space.write(packages);
  // One at a time, since modules that are read together are run in the same way.
  const open = new Workspace(await openProject({ cwd: space.root }));
  async function boundsOf(name, files) {
    space.write({
      ...files,
      "templates/p.prompt.hbs": taking(`import("../src/${name}.js").Count`, "{{item}}"),
    });
    open.anyFileChanged();
    await open.update();
    expect(open.diagnostics()).toEqual([]);
    return (await open.check("templates/p.prompt.hbs")).signature.arguments[0].type.variants[0].bounds;
  }
  for (const [name, code] of Object.entries(modules))
    expect(await boundsOf(name, { [`src/${name}.ts`]: code }), name).toEqual({ maximum: 7 });
  expect(existsSync(space.path("node_modules/driver/loaded"))).toBe(false);

  for (const name of ["alias", "computed"]) {
    expect(await boundsOf(name, { "src/lib/most.ts": "export const most = 8;" })).toEqual({ maximum: 8 });
    expect(await boundsOf(name, { "src/lib/most.ts": "export const most = 9;" })).toEqual({ maximum: 9 });
  }
});

test("what several schemas' modules share is run once", async () => {
  const space = workspace({
    ...promptFor("first", bounded(1, 'import "./shared.js";')),
    ...promptFor("second", bounded(2, 'import "./shared.js";')),
  });
  const log = JSON.stringify(space.path("runs.txt"));
  space.write({ "src/shared.ts": `import { appendFileSync } from "node:fs";\nappendFileSync(${log}, ".");` });
  expect(await errorsOf(space)).toEqual([]);
  expect(space.read("generated/prompts/second.ts")).toContain("maximum: 2");
  expect(space.read("runs.txt")).toBe(".");
});
