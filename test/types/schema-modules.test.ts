// However a schema's module is written, the build reads the bounds that it has when the app runs it.
import { existsSync } from "node:fs";
import { expect, test } from "vitest";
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

test("a schema's bounds are read through every kind of import", async () => {
  const space = workspace({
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
    ...Object.fromEntries(
      Object.entries(modules).flatMap(([name, code]) => [
        [`src/${name}.ts`, code],
        [`templates/${name}.prompt.hbs`, taking(`import("../src/${name}.js").Count`, "{{item}}")],
      ]),
    ),
  });
  space.write({
    "node_modules/driver/index.js": 'require("node:fs").writeFileSync(`${__dirname}/loaded`, "");',
    // Node refuses an import with no extension, and bundlers take it.
    "node_modules/loose/package.json": '{ "type": "module", "main": "index.js" }',
    "node_modules/loose/index.js": 'export { most } from "./most";',
    "node_modules/loose/most.js": "export const most = 7;",
  });
  expect(await errorsOf(space)).toEqual([]);
  expect(existsSync(space.path("node_modules/driver/loaded"))).toBe(false);
  const without = Object.keys(modules).filter(
    (name) => !space.read(`generated/prompts/${name}.ts`).includes("maximum: 7"),
  );
  expect(without).toEqual([]);

  space.write({ "src/lib/most.ts": "export const most = 8;" });
  await space.generate();
  for (const name of ["alias", "lazy", "computed"])
    expect(space.read(`generated/prompts/${name}.ts`)).toContain("maximum: 8");
});
