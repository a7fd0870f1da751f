// The manual's examples are run as they are printed.
import { execFile } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { createServer } from "node:http";
import { dirname, join } from "node:path";
import { json } from "node:stream/consumers";
import { promisify } from "node:util";
import { expect, onTestFinished, test } from "vitest";
import { limits } from "../src/diagnostics/limits.js";
import { checkout, readFolder, withTsx, workspace } from "./support/workspace.js";

const read = (page) => readFileSync(join(checkout, page), "utf8");
const blocks = (page, language) =>
  Array.from(
    read(page).matchAll(new RegExp(`^\`\`\`${language}\\n([^]*?)^\`\`\``, "gm")),
    ([, code]) => code,
  );
/** Blocks whose first line names their file. */
const namedFiles = (page) =>
  Object.fromEntries(
    blocks(page, "ts").flatMap((code) =>
      code.startsWith("// ") ? [[code.slice(3, code.indexOf("\n")), code]] : [],
    ),
  );

/** Each `console.log(…); // text` must print that text. */
async function expectToRun(space, code, env = {}) {
  space.write({ "app.ts": code });
  expect(space.typeErrors()).toBe("");
  const { stdout: printed } = await promisify(execFile)(process.execPath, [...withTsx, "app.ts"], {
    cwd: space.root,
    env: { ...process.env, ...env },
  });
  expect(printed).toBe(
    Array.from(code.matchAll(/console\.log.*; \/\/ (.*)/g), ([, text]) => `${text}\n`).join(""),
  );
}

/** A project after the page's `init`, with the real OpenAI SDK. */
function newProject() {
  const manifest = { name: "app", type: "module", devDependencies: { promptbars: "*" } };
  const space = workspace({ "package.json": JSON.stringify(manifest) });
  symlinkSync(join(checkout, "node_modules/openai"), space.path("node_modules/openai"), "junction");
  return space;
}

/** Runs the promptbars commands of a shell block, and gives what they printed. */
function runCommands(space, block) {
  const commands = block
    .replaceAll("npm run codegen", "npx promptbars generate")
    .matchAll(/^npx promptbars ([^#\n]*)/gm);
  const results = Array.from(commands, ([, words]) => space.run(words.trim().split(" ")));
  expect(results.filter(({ status }) => status !== 0)).toEqual([]);
  return results.map(({ stdout }) => stdout).join("");
}

/** Runs `code` against a model on loopback that gives `answer`, and gives the request that it got. */
async function roundTrip(space, code, answer) {
  let request;
  const model = createServer(async (incoming, response) => {
    request = await json(incoming);
    response.setHeader("content-type", "application/json");
    response.end(JSON.stringify({ choices: [{ message: { content: JSON.stringify(answer) } }] }));
  }).listen(0, "127.0.0.1");
  onTestFinished(() => void model.close());
  await once(model, "listening");
  await expectToRun(space, code, {
    OPENAI_API_KEY: "none",
    OPENAI_BASE_URL: `http://127.0.0.1:${model.address().port}/v1`,
  });
  return request;
}

test("the README's commands, template and call", async () => {
  const space = newProject();
  expect(runCommands(space, blocks("README.md", "sh")[1])).toContain("Greet Ada.");
  space.write({ "templates/review.prompt.hbs": blocks("README.md", "handlebars")[0] });
  expect((await space.generate()).diagnostics).toEqual([]);
  expect(
    await roundTrip(space, blocks("README.md", "ts")[0], { verdict: "approve", reasons: [] }),
  ).toMatchObject({
    model: "gpt-5",
    messages: [
      { role: "system", content: "You review code." },
      { role: "user", content: "```\nx = 1\n```" },
    ],
    response_format: { type: "json_schema" },
  });
});

test("the guide, from its first command to its last", async () => {
  const page = "docs/guide.md";
  const [install, generate, skills] = blocks(page, "sh");
  const [template] = blocks(page, "handlebars");
  const space = newProject();
  runCommands(space, install);
  space.write({ "templates/triage.prompt.hbs": template.replace("eq plan", "eq paln") });
  expect(space.run(["generate"]).stderr).toContain(blocks(page, "text")[0]);
  space.write({ "templates/triage.prompt.hbs": template });
  expect(runCommands(space, generate)).toContain("This customer pays");
  const { messages } = await roundTrip(space, blocks(page, "ts")[0], { team: "billing", urgency: 4 });
  expect(messages[1].content).toContain("I was charged twice.");
  runCommands(space, skills);
  for (const folder of [".claude", ".agents"])
    expect(space.read(`${folder}/skills/triage/SKILL.md`)).toContain("name: triage");
});

test("the manual's templates compile with no warning", async () => {
  const templates = ["docs/templates.md", "docs/arguments.md"].flatMap((page) => blocks(page, "handlebars"));
  const space = workspace({
    ...namedFiles("docs/arguments.md"),
    ...Object.fromEntries(templates.map((text, id) => [`templates/t${id}.prompt.hbs`, text])),
  });
  expect(await space.generate()).toMatchObject({
    diagnostics: [],
    written: { length: templates.length + 2 },
  });
  expect(space.typeErrors()).toBe("");
});

test("the calls in the manual", async () => {
  const library = Object.entries(readFolder(join(checkout, "templates"))).map(([path, text]) => [
    `templates/${path}`,
    text,
  ]);
  const space = workspace(Object.fromEntries(library));
  await space.generate();
  const examples = blocks("docs/calling.md", "ts").filter((code) => code.includes("console.log"));
  expect(examples).toHaveLength(3);
  for (const code of examples) await expectToRun(space, code);
});

test("the stated limits are the compiler's", () => {
  const stated = read("docs/templates.md")
    .split("## Limits")[1]
    .replace("5 MB", "5,000,000")
    .replace("20 million", "20,000,000");
  for (const limit of Object.values(limits)) expect(stated).toContain(` ${limit.toLocaleString("en-US")} `);
});

test("every link leads to a file and a heading", () => {
  const anchors = (page) =>
    Array.from(read(page).matchAll(/^#+ (.*)/gm), ([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  for (const page of [
    "README.md",
    ...readdirSync(join(checkout, "docs")).flatMap((name) => (name.endsWith(".md") ? `docs/${name}` : [])),
  ]) {
    for (const [link, path, anchor] of read(page).matchAll(/]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)) {
      const target = path ? join(dirname(page), path) : page;
      expect(existsSync(join(checkout, target)), `${page}: ${link}`).toBe(true);
      if (anchor) expect(anchors(target), `${page}: ${link}`).toContain(anchor);
    }
  }
});
