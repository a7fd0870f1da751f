import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { withGit } from "../support/git.js";
import { startEditor } from "./editor.js";

const REVIEW = "templates/review.prompt.hbs";
const template =
  "---\nmodel: gpt-5\narguments:\n  - { name: code }\n  - { name: tone }\n---\n{{#if code}}{{co‸de}}{{/if}}{{#if tone}}{{tone}}{{/if}}";
const IMPORTS =
  'import { lint, prompts, review, type ReviewArgs } from "@/generated/index.js";\ndeclare const code: string;\n';

let editor;
beforeAll(async () => {
  // Nothing has been generated, so nothing on the disk can mislead or help.
  editor = await startEditor({
    "tsconfig.json": '{ "compilerOptions": { "paths": { "@/*": ["./*"] } } }',
    [REVIEW]: template.replace("‸", ""),
    "templates/lint.prompt.hbs": template.replace("‸", ""),
  });
});
afterAll(() => editor.stop());

async function rename(files, newName = "source") {
  rmSync(join(editor.root, "src"), { recursive: true, force: true });
  editor.write(files);
  const { [REVIEW]: _, ...app } = editor.applied(await editor.ask("rename", REVIEW, template, { newName }));
  return app;
}

/** `«before|after»` */
async function expectRenamed(files, newName) {
  const side = (which) =>
    Object.fromEntries(
      Object.entries(files).map(([path, text]) => [path, text.replace(/«(.*?)\|(.*?)»/g, which)]),
    );
  expect(await rename(side("$1"), newName)).toEqual(side("$2"));
}

// The first rename waits for TypeScript to load, and an edit can arrive meanwhile.
test("edits are never given for a later text than they were worked out for", async () => {
  editor.write({ "src/app.ts": "" });
  const position = await editor.type(REVIEW, template);
  const renaming = editor.request("rename", REVIEW, { position, newName: "source" }).then(
    ({ documentChanges }) => `version ${documentChanges[0].textDocument.version}`,
    ({ message }) => message,
  );
  await editor.type(REVIEW, `${template} {{code}}`);
  expect(await renaming).toMatch(/was edited|version 1/);
});

test("a rename reaches every kind of call, and leaves other uses of the word alone", () =>
  expectRenamed({
    "src/base.ts":
      'export const base = { «code|source»: "x" } as const;\r\nexport const size = base.«code|source».length; // 🎉\r\n',
    "src/plain.js":
      'import { review as r } from "../generated/prompts/review.js";\nr.render({ «code|source»: "x" });',
    "src/.server/ask.ts":
      'import { review } from "../../generated/index.js";\nexport const asked = review.render({ «code|source»: "x" });',
    "src/view.tsx":
      'import * as all from "../generated/index.js";\nexport const view = <p>{all.review.text({ "«code|source»": "x" })}</p>;',
    "src/app.ts": `${IMPORTS}import { getPrompt, type PromptClient } from "promptbars/client";
import { anthropicRequest, openAIRequest } from "promptbars/providers";
import { completer } from "promptbars/server";
import type { AnyPrompt, ArgumentsOf, Prompt } from "promptbars";
import { base } from "./base.js";
import "./.server/ask.js";
declare const client: PromptClient<unknown>;

review.render({ «code|source: code» });
review.text({ tone: "한글 🎉", «code|source»: code });
prompts["review"].render({ «code|source: code» }, { history: [] });
openAIRequest(review, { «code|source: code» });
anthropicRequest(review, { ...base, tone: "warm" });
await getPrompt(client, review, { «code|source: code» });
completer(review, "«code|source»", () => []);

const typed: ReviewArgs = { «code|source: code» };
function use({ «code|source: code» }: ReviewArgs, { «code|source»: other }: Partial<ReviewArgs>) {
  return [code, other, typed.«code|source», typed?.["«code|source»"], "«code|source»" in typed];
}
type Code = ReviewArgs["«code|source»"] | Omit<ArgumentsOf<typeof review>, "«code|source»">;

const untyped = { «code|source: code» };
const more = { ...untyped, tone: "warm" };
console.log(more);
review.render(more);
const overridden = { «code|source»: "old" };
review.render({ ...overridden, «code|source: code» });
const make = () => ({ «code|source: code» });
review.render(make());
const all = (list: ReviewArgs[]) => list.map((args) => review.render(args));
const list = [{ «code|source: code» }];
all(list);
const run = <Args>(prompt: Prompt<Args>, args: Args) => [prompt, args];
run(review, { «code|source: code» });
const narrow = <Args extends ReviewArgs>(args: Args) => review.render(args);
narrow({ «code|source: code», tone: "warm" });

for (const { args } of [{ args: { «code|source»: "a" } }, { args: { «code|source»: "b" } }]) review.render(args);
const [first, second, third] = [{ «code|source»: "a" }, { «code|source»: "b" }, { code }];
const either = code ? first : second;
review.render(either);
async function load() {
  if (code) return { «code|source: code», tone: "warm" };
  return { «code|source»: "none", tone: "plain" };
}
review.render(await load());

const library: AnyPrompt[] = [review, lint, ...Object.values(prompts)];
lint.render({ code });
const error = { code: "ENOENT" };
review.render({ «code|source»: error.code });
review.render({ ...(error && { «code|source: code» }) });
`,
  }));

test("a name that is no identifier is quoted, in the editor's unsaved text", async () => {
  const app = `${IMPORTS}const args: ReviewArgs = { «code|"the-code": code» };\nargs«.code|["the-code"]»;\nargs?.«code|["the-code"]»;`;
  await editor.type("src/app.ts", app.replace(/«(.*?)\|.*?»/g, "$1"));
  expect(await rename({ "src/app.ts": "// saved" }, "the-code")).toEqual({
    "src/app.ts": app.replace(/«.*?\|(.*?)»/g, "$1"),
  });
  await editor.close("src/app.ts");
});

test.each([
  [
    "interface Row { code: string }\ndeclare const row: Row;\nreview.render(row);",
    /app.ts:5.*declared at src\/app.ts:3/,
  ],
  [
    "const shared = { code };\nreview.render(shared);\nlint.render({ ...shared });",
    /app.ts:5.*generated\/prompts\/lint.ts/,
  ],
  [
    'import { z } from "zod";\nreview.render(z.object({ code: z.string() }).parse(1));',
    /app.ts:4.*declared at/,
  ],
  ['declare const name: "lint" | "review";\nprompts[name].render({ code });', /app.ts:4.*one of several/],
  ["const either = code ? lint : review;\neither.render({ code });", /app.ts:3.*one of several/],
  [
    'import type { AnyPrompt } from "promptbars";\nconst any: AnyPrompt = review;\nany.render({ code });',
    /app.ts:5.*no types/,
  ],
  [
    'declare const map: Record<string, string>;\nreview.render({ ...map, tone: "x" });',
    /app.ts:4.*no known keys/,
  ],
  [
    'declare const map: Record<string, string>;\nconst merged = { ...map, tone: "x" };\nreview.render({ ...merged });',
    /app.ts:4.*no known keys/,
  ],
  [
    'const run = (args: { tone: string }) => review.render(args);\nconst wide = { code, tone: "x" };\nrun(wide);',
    /app.ts:5.*through a type that does not declare it/,
  ],
  [
    'const KEY = "code";\nconst args = { [KEY]: code, tone: "x" };\nreview.render(args);',
    /app.ts:5.*would still have/,
  ],
  ['const row = { source: "db", tone: "x" };\nreview.render(row);', /app.ts:4.*already has a "source"/],
  ["declare const body: object;\nreview.render(body as ReviewArgs);", /app.ts:4.*no known keys/],
  ["review.render.call(review, { code });", /app.ts:3.*through \.call/],
  ["review.render(JSON.parse(code));", /app.ts:3.*no known keys/],
  ["const body = { code };\nreview.render(body);\nJSON.stringify(body);", /app.ts:5.*which keys it reads/],
  ['declare const mcp: any;\nmcp.getPrompt({ name: "review", arguments: { code } });', /app.ts:4.*no types/],
  ['import { review as built } from "@acme/prompts";', /app.ts:3.*cannot trace/],
  ['const keys: (keyof ReviewArgs)[] = ["code"];', /app.ts:3 would no longer compile/],
])("refuses where the app has %j", async (code, reason) => {
  await expect(rename({ "src/app.ts": IMPORTS + code })).rejects.toThrow(reason);
});

test.each([
  [
    {
      "src/app.js":
        'import { review } from "@/generated/index.js";\nconst args = { tone: "x" };\nargs.code = "y";\nreview.render(args);',
    },
    /app.js:3.*is added to an object/,
  ],
  [
    {
      "src/built.d.ts":
        "interface ReviewArgs { code?: string }\nexport const prompts: { review: { render(args: ReviewArgs): void } };",
      "src/app.ts": 'import { prompts } from "./built.js";\nprompts.review.render({ code: "x" });',
    },
    /app.ts:2.*cannot trace/,
  ],
  [
    { "src/app.ts": Buffer.from(`\ufeff${IMPORTS}review.render(JSON.parse(code));`, "utf16le") },
    /app.ts:3.*no known keys/,
  ],
])("refuses in JavaScript, through built types and in UTF-16 (%#)", async (files, reason) => {
  await expect(rename(files)).rejects.toThrow(reason);
});

test("a rename reaches another package that calls the prompt through a function", async () => {
  const [inner, caller] = [
    "src/ai/templates/review.prompt.hbs",
    'import { ask } from "../ai/ask.js";\nask({ code: "x" });',
  ];
  rmSync(join(editor.root, "src"), { recursive: true, force: true });
  editor.write({
    "src/ai/package.json": '{ "type": "module" }',
    [inner]: template.replace("‸", ""),
    "src/ai/ask.ts": 'import { review } from "./generated/index.js";\nexport const ask = review.text;',
    "src/web/page.ts": caller,
  });
  const edited = editor.applied(await editor.ask("rename", inner, template, { newName: "source" }));
  await editor.close(inner);
  expect(edited["src/web/page.ts"]).toBe(caller.replace("code", "source"));
});

withGit("copies of a call in build output are left alone", async () => {
  execFileSync("git", ["init", "--quiet"], { cwd: editor.root });
  const copy = 'mcp.getPrompt({ name: "review", arguments: { code: "x" } });';
  const output = { "src/build/app.js": copy, "src/server.mjs": copy.padEnd(400_000) };
  expect(await rename({ ...output, "src/.gitignore": "build" })).toEqual({});
});

test("refuses where a component that TypeScript cannot read may call the prompt", async () => {
  await expect(
    rename({ "src/App.vue": `<script>${IMPORTS}review.render({ code })</script>` }),
  ).rejects.toThrow(/App.vue/);
});
