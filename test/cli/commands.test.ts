import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, existsSync, openSync } from "node:fs";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { PromptListChangedNotificationSchema } from "@modelcontextprotocol/sdk/types.js";
import { expect, onTestFinished, test, vi } from "vitest";
import { checkout, cli, scratchFolder, withTemplate, workspace } from "../support/workspace.js";

const shorten = `---
description: Shorten a text
arguments:
  - { name: text, required: true }
  - { name: words, type: integer, default: 10 }
examples:
  tiny: { text: Example, words: 1 }
---
{{role "system"}}Use {{words}} words.{{role "user"}}{{text}}`;

const withHandWritten = {
  "promptbars.config.ts": `
    import { defineConfig } from "promptbars/config";
    console.log("noise from the config");
    export default defineConfig({ server: async () => (await import("./src/server.js")).settings });`,
  "src/server.ts": `
    import { definePrompt } from "promptbars";
    import { p } from "../generated/index.js";
    const twice = definePrompt("twice", { handler: async () => p.render({ text: "again" }) });
    export const settings = { prompts: [twice], resolvers: { logs: async () => "line 1" } };`,
  "templates/logs.prompt": '{{resource "logs://recent"}}',
};

async function connect(args, cwd) {
  const client = new Client({ name: "test", version: "1" });
  const transport = new StdioClientTransport({ command: process.execPath, args, cwd, stderr: "pipe" });
  const seen = { stderr: "", errors: [], changes: 0 };
  transport.stderr.on("data", (chunk) => (seen.stderr += chunk));
  client.onerror = (error) => seen.errors.push(error);
  client.setNotificationHandler(PromptListChangedNotificationSchema, () => {
    seen.changes++;
  });
  await client.connect(transport);
  onTestFinished(() => client.close());
  return { client, seen, names: async () => (await client.listPrompts()).prompts.map(({ name }) => name) };
}

test("generate and check exit 0 on success and 1 on a fault, with no colour off a terminal", () => {
  const space = withTemplate(shorten);
  expect(space.run(["check"])).toMatchObject({ status: 1, stderr: expect.stringContaining("stale-output") });
  expect(existsSync(space.path("generated")) || existsSync(space.path("node_modules/.cache"))).toBe(false);
  expect(space.run(["generate"])).toMatchObject({
    status: 0,
    stdout: "1 prompt in generated: 3 files written, 0 removed.\n",
  });
  expect(JSON.parse(space.run(["check", "--format", "json"]).stdout)).toEqual({
    diagnostics: [],
    stale: false,
  });

  space.write({ "templates/p.prompt.hbs": shorten.replace("{{text}}", "{{txet}}") });
  const { status, stderr } = space.run(["generate"], { env: { GITHUB_ACTIONS: "true" } });
  expect(status).toBe(1);
  expect(stderr).toMatch(/^templates\/p\.prompt\.hbs:9:55 - error unknown-variable: /);
  expect(stderr).toContain(
    '::error file=templates/p.prompt.hbs,line=9,col=55,title=unknown-variable::"txet" is not an argument of this prompt.%0ADid you mean "text"?',
  );
  expect(stderr).not.toContain("\x1b");
});

test.each([
  [["genrate"], "Did you mean generate?"],
  [["generate", "--wacth"], "Did you mean --watch?"],
  [["list", "--format", "xml"], "text, json"],
  [["render", "pp"], 'Did you mean "p"?'],
  [["render", "p", "--arg", "txet=a"], 'did you mean "text"?'],
  [["render", "p", "--args", '{"text":"a","wrods":1}'], 'Did you mean "words"?'],
  [["render", "p", "--args", "{"], "not valid JSON"],
  [["render", "p", "--arg", "text"], "a name, = and a value"],
  [["render", "p", "--arg-file", "text=nowhere"], "nowhere cannot be read"],
  [["render", "p"], "text is required"],
  [["serve", "--port", "1"], "--port needs --http"],
  [["bundle", "--outfile", "mine.mjs"], "will not replace it"],
  [["bundle", "--outfile", "folder.mjs"], "will not replace it"],
  [["diff", "HEAD"], "git repository"],
])("%j is a wrong call", (words, message) => {
  expect(
    withTemplate(shorten, { "mine.mjs": "mine", "folder.mjs/notes.txt": "mine" }).run(words),
  ).toMatchObject({
    status: 2,
    stdout: "",
    stderr: expect.stringContaining(message),
  });
});

test("a slip in the config is named", () => {
  const space = withTemplate(shorten, { "promptbars.config.ts": 'export default { template: "x" };' });
  expect(space.run(["generate"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('"template" is not a setting. Did you mean "templates"?'),
  });
});

test("list and render work straight from the templates", () => {
  const space = withTemplate(shorten, { "long.txt": "\ufeffFrom a file" });
  const user = (words, options?) =>
    JSON.parse(space.run(["render", "p", "--format", "json", ...words], options).stdout)[1].content;
  expect(space.run(["list"]).stdout).toBe("p(text, words?)\n  Shorten a text\n");
  expect(JSON.parse(space.run(["list", "--format", "json"]).stdout)).toMatchObject([
    { name: "p", file: "templates/p.prompt.hbs", arguments: [{ required: true }, { default: 10 }] },
  ]);
  expect(space.run(["render", "p", "--example", "tiny", "--arg", "words=3"]).stdout).toBe(
    "--- system ---\nUse 3 words.\n\n--- user ---\nExample\n",
  );
  expect(user(["--arg", "text=a=b"])).toBe("a=b");
  expect(user(["--arg-file", "text=long.txt"])).toBe("From a file");
  expect(user(["--arg-file", "text=-"], { input: "From\nstdin\n" })).toBe("From\nstdin\n");
  expect(existsSync(space.path("generated"))).toBe(false);
});

test("render lays --arg over an example, an empty one included", () => {
  const space = withTemplate(shorten);
  const said = (arg) => space.run(["render", "p", "--example", "tiny", "--arg", arg]);
  expect(said("words=").stdout).toContain("Use 10 words.");
  expect(said("words=few").stderr).toBe('error: Prompt "p": words must be an integer.\n');
});

test("a report stays JSON and its command ends, whatever the config prints or keeps open", () => {
  const space = withTemplate(shorten, {
    "promptbars.config.mjs":
      'export default { server() { console.log("connecting"); setInterval(() => {}, 1000); return {}; } };',
  });
  const report = (...words) => {
    const { status, stdout } = space.run([...words, "--format", "json"]);
    return [status, JSON.parse(stdout)];
  };
  expect(report("list")).toMatchObject([0, [{ name: "p" }]]);
  expect(report("render", "nope")).toEqual([2, { error: expect.stringContaining('no prompt "nope"') }]);
});

test("a bundle leaves every name to the library", async () => {
  const space = workspace({
    "templates/JSON.prompt": '{{given "a"}}',
    "templates/helpers.ts": "export const given = (text: string) => text + text;",
  });
  space.run(["bundle"]);
  const { client } = await connect(["server.mjs"], space.root);
  expect((await client.getPrompt({ name: "JSON" })).messages[0].content.text).toBe("aa");
});

test("serve, the generated server and the bundle all serve the config's prompts and resolvers", async () => {
  const space = withTemplate(shorten, withHandWritten);
  expect(space.run(["bundle", "--outfile", "out/server.mjs"]).status).toBe(0);
  const bare = scratchFolder();
  copyFileSync(space.path("out/server.mjs"), `${bare}/server.mjs`);
  expect(space.read("out/server.mjs")).not.toContain("Example");
  expect(space.run(["generate"]).status).toBe(0);

  for (const [args, cwd] of [
    [[cli, "serve"], space.root],
    [["--import", "tsx", space.path("generated/server.ts")], checkout],
    [["server.mjs"], bare],
  ]) {
    const { client, names, seen } = await connect(args, cwd);
    expect(await names()).toEqual(["logs", "p", "twice"]);
    expect((await client.getPrompt({ name: "twice" })).messages[1].content.text).toBe("again");
    expect((await client.getPrompt({ name: "logs" })).messages[0].content.resource.text).toBe("line 1");
    expect(seen.errors, String(args)).toEqual([]);
  }
});

test("serve --watch follows saves, keeps the last good library, and ends with its client", async () => {
  const space = workspace({
    "templates/a.prompt": "{{word}}",
    "templates/helpers.ts": 'export const word = () => "one";',
  });
  const { client, seen, names } = await connect([cli, "serve", "--watch"], space.root);
  const text = async () => (await client.getPrompt({ name: "a" })).messages[0].content.text;
  const soon = (assertion) => vi.waitFor(assertion, { timeout: 15_000 });

  space.write({ "templates/new/b.prompt": "B" });
  await soon(() => expect(seen.changes).toBeGreaterThan(0));
  expect(await names()).toEqual(["a", "new-b"]);
  space.write({ "templates/helpers.ts": 'export const word = () => "two";' });
  await soon(async () => expect(await text()).toBe("two"));
  space.write({ "templates/a.prompt": "{{#if a}}" });
  await soon(() => expect(seen.stderr).toContain("unbalanced-block"));
  expect(await text()).toBe("two");
  space.remove("templates/a.prompt");
  await soon(async () => expect(await names()).toEqual(["new-b"]));
  expect(space.run(["serve", "--watch"], { input: "" }).status).toBe(0);
});

test("the parser loads only to compile, and TypeScript only when it is asked something", () => {
  const space = withTemplate(shorten);
  space.run(["generate"]);
  const script = `
    for (const entry of ["", "/mcp", "/server", "/client", "/providers", "/config", "/vite"]) await import("promptbars" + entry);
    await (await import("promptbars/build")).generate();
    const paths = Object.keys(process.getBuiltinModule("module").createRequire(import.meta.url).cache);
    console.log(["handlebars", "ts-morph"].filter((name) => paths.some((path) => path.includes(name))).join());`;
  const loaded = () =>
    spawnSync(process.execPath, ["--input-type=module", "-e", script], { cwd: space.root, encoding: "utf8" })
      .stdout;
  expect(loaded()).toBe("\n");
  space.write({ "templates/p.prompt.hbs": "Changed {{text}}" });
  expect(loaded()).toBe("handlebars\n");
  space.write({ "templates/p.prompt.hbs": "Changed {{이름}}" });
  expect(loaded()).toBe("handlebars\n");
  expect(space.read("generated/prompts/p.ts")).toContain("  이름: Scalar;");
  space.write({ "templates/helpers.ts": "export const 이름 = (): string => 'Ada';" });
  expect(loaded()).toBe("handlebars,ts-morph\n");
});

test("init fits the tsconfig, and changes nothing that is there", () => {
  const space = workspace({
    "package.json":
      '{\r\n\t"name": "app",\r\n\t"scripts": {\r\n\t\t"codegen": "graphql-codegen"\r\n\t}\r\n}\r\n',
    "tsconfig.json":
      '{ /* a comment */ "compilerOptions": { "rootDir": "src", "moduleResolution": "bundler" }, "include": ["src"] }',
  });
  const { stdout, status } = space.run(["init"]);
  expect(status).toBe(0);
  expect(stdout).toContain("npm run codegen:prompts");
  expect(stdout).toMatch(/a file in src\/:\s+import { hello } from ".\/generated\/index";/);
  expect(space.read("package.json")).toContain(
    '\t\t"codegen": "graphql-codegen",\r\n\t\t"codegen:prompts": "promptbars generate"\r\n',
  );
  space.write({ "templates/hello.prompt.hbs": "Mine" });
  expect(JSON.parse(space.run(["init", "--format", "json"]).stdout).created).toEqual([]);
  expect(space.run(["generate"]).stdout).toContain("1 prompt in src/generated");
  expect(space.read("src/generated/prompts/hello.ts")).toContain("Mine");
});

test("the config that init writes can take server settings without leaving rootDir", () => {
  const space = workspace({ "tsconfig.json": '{ "compilerOptions": { "rootDir": "src" } }' });
  space.run(["init"]);
  const config = space.read("src/promptbars.config.ts");
  space.write({ "src/promptbars.config.ts": config.replace("out:", "server: { tools: true }, out:") });
  expect(space.run(["generate"]).status).toBe(0);
  expect(space.read("src/generated/server.ts")).toContain('"../promptbars.config.js"');

  space.write({ "promptbars.config.js": "export default {};" });
  expect(space.run(["generate"])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("two configs"),
  });
});

test.each([
  ["ts", "mjs", 2],
  ["ts", "mts", 2],
  ["mjs", "js", 2],
  ["ts", "js", 0],
  ["mts", "mjs", 0],
])("a .%s config takes a .%s one beside it only as what tsc made of it", (first, second, status) => {
  const space = withTemplate("Text", {
    [`promptbars.config.${first}`]: "export default {};",
    [`promptbars.config.${second}`]: 'export default { out: "other" };',
  });
  const result = space.run(["generate"]);
  expect([result.status, result.stderr.includes("two configs")]).toEqual([status, status === 2]);
});

test("init says what would keep the generated code from running", () => {
  const advice = (files) => JSON.parse(workspace(files).run(["init", "--format", "json"]).stdout).advice;
  const tsconfig = {
    "tsconfig.json": '{ "compilerOptions": { "module": "nodenext", "verbatimModuleSyntax": true } }',
  };
  expect(advice({})).toContain("npx tsx");
  expect(advice({ ...tsconfig, "package.json": "{}" })).toContain("type=module");
  expect(advice(tsconfig)).toBeUndefined();
});

test("the project's code runs in its root, and paths in flags are the caller's", async () => {
  const space = withTemplate(shorten, {
    "promptbars.config.ts": `
      import { fileResolver } from "promptbars/server";
      export default { server: { resolvers: { file: fileResolver("./notes") } } };`,
    "templates/note.prompt": '{{resource "file:///a.txt"}}',
    "notes/a.txt": "ours",
  });
  const other = workspace({ "notes/a.txt": "theirs" });
  const templates = ["--templates", space.path("templates")];
  const { client } = await connect([cli, "serve", ...templates, "--audit", "audit.log"], other.root);
  expect((await client.getPrompt({ name: "note" })).messages[0].content.resource.text).toBe("ours");
  expect(other.read("audit.log")).toContain('"prompt":"note"');
  expect(other.run(["render", "p", ...templates, "--arg-file", "text=notes/a.txt"]).stdout).toContain(
    "theirs",
  );
  expect(space.run(["bundle"], { cwd: space.path("notes") }).status).toBe(0);
  expect(existsSync(space.path("notes/server.mjs"))).toBe(true);
});

test("hand-written prompts never run missing or stale generated code unnoticed", () => {
  const space = withTemplate(shorten, withHandWritten);
  const said = () =>
    [["list"], ["render", "twice"], ["serve"]].map((words) => space.run(words, { input: "" }).stderr);
  for (const text of said()) expect(text).toContain("run `promptbars generate` first");
  space.run(["generate"]);
  expect(space.run(["render", "twice", "--format", "json"]).stderr).toBe("noise from the config\n");
  space.write({ "templates/p.prompt.hbs": `${shorten}!` });
  for (const text of said()) expect(text).toContain("generated is out of date");
  const fromElsewhere = space.run(["list", "--templates", space.path("templates")], { cwd: scratchFolder() });
  expect(fromElsewhere.stderr).toContain("generated is out of date");
});

test.runIf(existsSync("/dev/full"))("output that cannot be written is a failure", () => {
  const stdio = ["ignore", openSync("/dev/full", "w"), "pipe"];
  for (const words of [["render", "p"], ["--help"]])
    expect(withTemplate("Hi").run(words, { stdio })).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/^error: ENOSPC.*\n$/),
    });
});

test.each([["list"], ["--help"]])("a reader that stops early ends %s quietly", async (word) => {
  const child = spawn(process.execPath, [cli, word], { cwd: withTemplate("Hi").root });
  child.stdout.destroy();
  const [said, [status]] = await Promise.all([child.stderr.toArray(), once(child, "exit")]);
  expect([status, said.join("")]).toEqual([0, ""]);
});
