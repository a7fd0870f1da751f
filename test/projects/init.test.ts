import { chmodSync, cpSync, existsSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { configPath, fitSettings, readApp } from "../../src/tasks/init/fit.js";
import { initProject } from "../../src/tasks/init/index.js";
import { checkout, scratchFolder, withTemplate, workspace, writeFiles } from "../support/workspace.js";

const [ESM, DEV] = [{ type: "module" }, { devDependencies: { promptbars: "*" } }];
const built = { compilerOptions: { module: "nodenext", outDir: "dist" } };
const next = {
  compilerOptions: { moduleResolution: "bundler", paths: { "@/*": ["./src/*"] } },
  include: ["**/*.ts"],
};
const inSrc = { out: "src/generated" };

test.each([
  ["src/ with no rootDir", ESM, built, inSrc, "src/promptbars.config.ts"],
  ["CommonJS", {}, built, { ...inSrc, importExtension: "none" }, "src/promptbars.config.ts"],
  ["a dev dependency", { ...ESM, ...DEV }, built, { ...inSrc, runtime: "copy" }, "promptbars.config.mjs"],
  [
    "a peer too",
    { ...ESM, ...DEV, peerDependencies: { promptbars: "*" } },
    undefined,
    {},
    "promptbars.config.ts",
  ],
  ["Next.js", {}, next, { ...inSrc, importExtension: "none" }, "promptbars.config.ts"],
  ["code in lib/", ESM, { ...built, include: ["lib"] }, { out: "lib/generated" }, "promptbars.config.ts"],
  [
    "type stripping",
    ESM,
    { compilerOptions: { module: "nodenext", rewriteRelativeImportExtensions: true } },
    { ...inSrc, importExtension: ".ts" },
    "promptbars.config.ts",
  ],
])("the settings for %s", (_, manifest, tsconfig, settings, file) => {
  const root = scratchFolder();
  writeFiles(root, {
    "package.json": JSON.stringify(manifest),
    "src/main.ts": "",
    ...(tsconfig && { "tsconfig.json": JSON.stringify(tsconfig) }),
  });
  const app = readApp(root);
  expect(fitSettings(app)).toEqual(settings);
  expect(configPath(app, settings)).toBe(file);
});

test("init shows the imports by the project's alias", () => {
  const space = workspace({
    "package.json": JSON.stringify(DEV),
    "tsconfig.json": JSON.stringify(next),
    "src/page.ts": "",
  });
  const { stdout } = space.run(["init"]);
  expect(stdout).toContain('import { hello } from "@/generated/index";');
  expect(stdout).toContain('"@/generated/runtime/providers"');
});

test("init says where helpers go, if those among the templates would move the build", () => {
  const { stdout } = workspace({ "tsconfig.json": JSON.stringify(built), "src/main.ts": "" }).run(["init"]);
  expect(stdout).toContain('helpers: "src/prompt-helpers.ts"');
});

test("init says what a config that is there already lacks, and its steps then work", () => {
  const space = workspace({ "promptbars.config.mjs": "export default {};" });
  const init = () => space.run(["init", "--templates", "my prompts"]).stdout;
  expect(init()).toContain('1. Put templates: "my prompts" in your config');
  writeFiles(space.root, { "promptbars.config.mjs": 'export default { templates: "my prompts" };' });
  expect(init()).toContain("1. Generate the typed modules");
  expect(space.run(["generate"]).stdout).toContain("1 prompt in generated");
});

test("init does not move or change code that has been generated", async () => {
  const files = { "package.json": JSON.stringify(DEV), "tsconfig.json": "{}", "src/main.ts": "" };
  const space = withTemplate("Text", files);
  await space.generate();
  space.run(["init"]);
  expect(space.run(["check"]).status).toBe(0);
  expect(existsSync(space.path("promptbars.config.mjs"))).toBe(false);
});

test("the files that init adds to keep their links, their modes and their bytes", async () => {
  const latin1 = Buffer.from("# café\ndist\n", "latin1");
  const space = workspace({ "shared.json": "{}", ".prettierignore": latin1 });
  space.remove("package.json");
  symlinkSync("shared.json", space.path("package.json"));
  chmodSync(space.path("shared.json"), 0o600);
  const { mode } = statSync(space.path("shared.json"));
  await initProject({ cwd: space.root });
  expect(space.read("shared.json")).toContain("promptbars generate");
  expect(statSync(space.path("shared.json")).mode).toBe(mode);
  expect(readFileSync(space.path(".prettierignore"), "latin1")).toMatch(/^# café\ndist\n[^]*\.hbs/);
});

test("a copy of the example library works with no src folder", () => {
  const space = workspace();
  for (const name of ["templates", "promptbars.config.ts"])
    cpSync(join(checkout, name), space.path(name), { recursive: true });
  expect(space.run(["list"])).toMatchObject({ status: 0, stdout: expect.stringContaining("analyze-logs") });
});

test("a failure of the server's settings is not put down to generated code", () => {
  const { stderr } = withTemplate("Text", {
    "promptbars.config.ts": `import { fileResolver } from "promptbars/server";
      export default { server: () => ({ resolvers: { file: fileResolver("notes") } }) };`,
  }).run(["list"]);
  expect(stderr).toContain("notes");
  expect(stderr).not.toContain("generate");
});
