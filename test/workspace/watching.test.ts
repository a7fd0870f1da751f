// In a process of its own, since what Node caches of a module is part of what is tested.
import { spawn } from "node:child_process";
import { setTimeout } from "node:timers/promises";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect, onTestFinished, test, vi } from "vitest";
import { cli, workspace } from "../support/workspace.js";

const soon = (assertion) => vi.waitFor(assertion, { timeout: 20_000, interval: 25 });

test("a server follows each kind of module that a helper imports, and one that is missing", async () => {
  const helpers = (more = "", word = '""') => `
    import { esm } from "../lib/esm.js";
    import common from "../lib/common.cjs";
    import data from "../lib/data.json" with { type: "json" };
    ${more}
    declare const require: (path: string) => { word: string };
    const required = require("../lib/required.js").word;
    export const words = (): string => [esm, common.word, data.word + required, ${word}].join(" ").trim();`;
  const space = workspace({
    "templates/p.prompt": "{{words}}",
    "templates/helpers.ts": helpers(),
    "lib/esm.js": 'export { inner as esm } from "./inner.mjs";',
    "lib/inner.mjs": 'export const inner = await Promise.resolve("a");',
    "lib/common.cjs": 'module.exports = { word: require("./deep.cjs") };',
    "lib/deep.cjs": 'module.exports = "b";',
    "lib/data.json": '{ "word": "c" }',
    "lib/required.js": 'export const word = "";',
  });
  const client = new Client({ name: "test", version: "1" });
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [cli, "serve", "--watch"],
    cwd: space.root,
    stderr: "pipe",
  });
  let log = "";
  transport.stderr.on("data", (chunk) => (log += chunk));
  await client.connect(transport);
  onTestFinished(() => client.close());
  async function after(files, text) {
    space.write(files);
    await soon(async () =>
      expect((await client.getPrompt({ name: "p" })).messages[0].content.text).toBe(text),
    );
  }
  async function failsAfter(files, words) {
    space.write(files);
    await soon(() => expect(log).toContain(words));
  }

  await after({}, "a b c");
  await after({ "lib/inner.mjs": 'export const inner = "A";' }, "A b c");
  await after({ "lib/deep.cjs": 'module.exports = "B";' }, "A B c");
  await failsAfter({ "lib/data.json": "{" }, "data.json");
  await after({ "lib/data.json": '{ "word": "C" }' }, "A B C");
  await after({ "lib/esm.js": 'export const esm = "E";' }, "E B C");
  await failsAfter({ "lib/esm.js": 'export { esm } from "../later/new.js";' }, "later/new.js");
  await after({ "later/new.js": 'export const esm = "N";' }, "N B C");
  await after({ "lib/required.js": 'export const word = "R";' }, "N B CR");
}, 60_000);

/** Starts `generate --watch`. The result saves files, and waits for words in its output. */
function watching(first) {
  const space = workspace(first);
  const child = spawn(process.execPath, [cli, "generate", "--watch"], { cwd: space.root });
  onTestFinished(() => void child.kill());
  let log = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => (log += chunk));
  return async (files, words) => {
    space.write(files);
    await soon(() => expect(log).toContain(words));
  };
}

test.each(["js", "mjs", "ts"])(
  "generate --watch follows a .%s config and what it imports",
  async (extension) => {
    const config = `promptbars.config.${extension}`;
    const after = watching({ "templates/p.prompt": "Text", [config]: 'export default { out: "one" };' });
    await after({}, "Watching");
    await after({ [config]: 'export default { out: "two" };' }, "1 prompt in two");
    await after(
      { [config]: 'import { out } from "./settings/out.js";\nexport default { out };' },
      "settings/out.js",
    );
    await after({ "settings/out.js": 'export const out = "three";' }, "1 prompt in three");
    await after({ "settings/out.js": 'export const out = "four";' }, "1 prompt in four");
  },
  60_000,
);

test("render finds a helper's imports by the paths of tsconfig.app.json", () => {
  const space = workspace({
    "tsconfig.json": '{ "files": [], "references": [{ "path": "./tsconfig.app.json" }] }',
    "tsconfig.app.json": '{ "compilerOptions": { "paths": { "@/*": ["./src/*"] } } }',
    "src/word.ts": 'export const word = (): string => "found";',
    "templates/helpers.ts": 'export { word } from "@/word";',
    "templates/p.prompt": "{{word}}",
  });
  expect(space.run(["render", "p"])).toMatchObject({ status: 0, stdout: "--- user ---\nfound\n" });
});

test("generate --watch notices a type's missing module once it is created", async () => {
  const after = watching({
    "templates/p.prompt": `---\narguments: [{ name: u, required: true, type: 'import("../src/new/user.js").User' }]\n---\n{{u.name}}`,
  });
  await after({}, "Nothing was written");
  await after({ "src/new/user.ts": 'export type { User } from "./later/model.js";' }, "later/model.js");
  await after(
    { "src/new/later/model.ts": "export interface User { name: string }" },
    "1 prompt in generated",
  );
}, 60_000);

test("generate --watch notices a new file in a skill's folder", async () => {
  const space = workspace({
    "promptbars.config.mjs": 'export default { skills: ["agents"] };',
    "templates/p.prompt": "---\ndescription: Says hello\nskill: { files: [../docs] }\n---\nHello",
    "docs/a.md": "A",
  });
  const child = spawn(process.execPath, [cli, "generate", "--watch"], { cwd: space.root, stdio: "ignore" });
  onTestFinished(() => void child.kill());
  await soon(() => space.read(".agents/skills/p/docs/a.md"));
  // Soon after a start every file is read again, which would find the new one with no watch.
  await setTimeout(600);
  space.write({ "docs/b.md": "B" });
  await soon(() => space.read(".agents/skills/p/docs/b.md"));
}, 60_000);
