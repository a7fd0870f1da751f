// A scratch project that sees this checkout as its installed promptbars.
import { spawnSync } from "node:child_process";
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { formatDiagnostic, generate } from "promptbars/build";
import { build } from "rolldown";
import { expect, onTestFinished } from "vitest";

export const checkout = resolve(import.meta.dirname, "../..");
export const cli = join(checkout, "dist/cli.js");

/** Has Node run TypeScript, from any folder. */
export const withTsx = ["--import", pathToFileURL(join(checkout, "node_modules/tsx/dist/loader.mjs")).href];

const strictest = {
  strict: true,
  exactOptionalPropertyTypes: true,
  noUncheckedIndexedAccess: true,
  noPropertyAccessFromIndexSignature: true,
  noUnusedLocals: true,
  noUnusedParameters: true,
  noImplicitReturns: true,
  allowUnreachableCode: false,
  verbatimModuleSyntax: true,
  isolatedModules: true,
  module: "nodenext",
  target: "es2022",
  types: ["node"],
  skipLibCheck: true,
  noEmit: true,
};

/** The space and the accent are part of every test. */
const newFolder = () => realpathSync(mkdtempSync(join(tmpdir(), "promptbars é ")));

export function scratchFolder() {
  const root = newFolder();
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  return root;
}

export function writeFiles(root, files) {
  for (const [path, content] of Object.entries<string | Uint8Array>(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
}

export function readFolder(folder) {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  const paths = entries.map((entry) => join(entry.parentPath, entry.name)).sort();
  return Object.fromEntries(
    paths.map((path) => [relative(folder, path).replaceAll("\\", "/"), readFileSync(path, "utf8")]),
  );
}

/** A workspace for several tests. Its maker removes it. */
export const sharedWorkspace = (files) => workspace(files, newFolder());

export function workspace(files = {}, root = scratchFolder()) {
  writeFiles(root, { "package.json": '{ "name": "app", "type": "module" }', ...files });
  mkdirSync(join(root, "node_modules"));
  symlinkSync(checkout, join(root, "node_modules/promptbars"), "junction");
  for (const name of ["zod", "@types", "vitest"])
    symlinkSync(join(checkout, "node_modules", name), join(root, "node_modules", name), "junction");
  let loads = 0;

  const space = {
    root,
    path: (path) => join(root, path),
    write: (more) => writeFiles(root, more),
    read: (path) => readFileSync(join(root, path), "utf8"),
    remove: (path) => rmSync(join(root, path), { recursive: true, force: true }),
    output: () => readFolder(join(root, "generated")),
    generate: (options = {}) => generate({ cwd: root, ...options }),

    /** Generates, expects no error, and imports the index. */
    async load() {
      const { diagnostics } = await space.generate();
      expect(
        diagnostics.filter(({ severity }) => severity === "error").map((error) => formatDiagnostic(error)),
      ).toEqual([]);
      const file = join(root, `node_modules/.loaded/${loads++}.mjs`);
      await build({ input: join(root, "generated/index.ts"), external: ["promptbars"], output: { file } });
      return import(pathToFileURL(file).href);
    },

    /** The prompts as `serve` runs them. This compiles from src/, on the packages as published, and expects the code that dist/ wrote. */
    async loadFromMemory() {
      const { withLibrary } = await import("../../src/workspace/library/open.js");
      const { loadPrompts } = await import("../../src/workspace/load/prompts.js");
      return withLibrary({ cwd: root }, async (library) => {
        expect(Object.fromEntries(library.files)).toEqual(space.output());
        return Object.fromEntries((await loadPrompts(library)).map(({ prompt }) => [prompt.name, prompt]));
      });
    },

    /** What tsc says, under its strictest settings. */
    typeErrors(options = {}) {
      space.write({
        "tsconfig.check.json": JSON.stringify({
          compilerOptions: { ...strictest, ...options },
          include: ["generated", "app.ts"],
        }),
      });
      const tsc = spawnSync(
        process.execPath,
        [join(checkout, "node_modules/typescript/bin/tsc"), "-p", "tsconfig.check.json"],
        { cwd: root, encoding: "utf8" },
      );
      return tsc.stdout + tsc.stderr;
    },

    run(words, options = {}) {
      const env = { ...process.env, GITHUB_ACTIONS: "" };
      return spawnSync(process.execPath, [cli, ...words], {
        cwd: root,
        encoding: "utf8",
        env,
        timeout: 30_000,
        ...options,
      });
    },
  };
  return space;
}

/** A workspace with one template, `p`, and any other files. */
export const withTemplate = (template, files = {}) =>
  workspace({ "templates/p.prompt.hbs": template, ...files });
