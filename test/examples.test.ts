// The example library, and the references that are made from the source.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { AjvJsonSchemaValidator } from "@modelcontextprotocol/sdk/validation/ajv";
import { snapshotExamples } from "promptbars/vitest";
import { expect, onTestFinished, test } from "vitest";
import { parse } from "yaml";
import { checkout, readFolder, scratchFolder, writeFiles } from "./support/workspace.js";

await snapshotExamples();

test("the demo calls a prompt, and lists and gets through the generated server", () => {
  const printed = execFileSync(process.execPath, ["--import", "tsx", "scripts/demo.ts"], {
    encoding: "utf8",
  });
  expect(printed).toMatch(
    /\[system] You review python code[^]*\ntranslate +글을 다른 언어로 옮깁니다[^]*<원문>\n내일 봬요/,
  );
});

test("analyze-logs embeds recent logs beside a source file", async () => {
  const folder = scratchFolder();
  const line = (minutesAgo, text) => `${new Date(Date.now() - minutesAgo * 60_000).toISOString()} ${text}`;
  const recent = `${line(5, "failed")}\n  at check`;
  writeFiles(folder, { "app.log": `${line(30, "old")}\n${recent}` });
  const client = new Client({ name: "test", version: "1" });
  await client.connect(
    new StdioClientTransport({
      command: process.execPath,
      args: ["--import", "tsx", "generated/server.ts"],
      env: { LOG_FILE: `${folder}/app.log` },
    }),
  );
  onTestFinished(() => client.close());

  const { messages } = await client.getPrompt({
    name: "analyze-logs",
    arguments: { path: "runtime/check.ts", window: "15m" },
  });
  expect(messages.slice(1, 3).map(({ content }) => content.resource.text)).toEqual([
    recent,
    readFileSync("src/runtime/check.ts", "utf8"),
  ]);
  await expect(
    client.getPrompt({ name: "analyze-logs", arguments: { path: "../package.json" } }),
  ).rejects.toMatchObject({ code: -32602 });
});

test("the frontmatter's JSON Schema takes the example library, and refuses a misspelt key", () => {
  const { $schema: _, ...schema } = JSON.parse(readFileSync("frontmatter.schema.json", "utf8"));
  const validate = new AjvJsonSchemaValidator().getValidator(schema);
  const frontmatters = Object.values(readFolder(`${checkout}/templates`)).flatMap(
    (text) => /^---\n([^]*?)\n---/.exec(text)?.[1] ?? [],
  );
  expect(frontmatters.map((yaml) => validate(parse(yaml)).errorMessage)).toEqual(Array.from({ length: 9 }));
  expect(validate({ arguments: [{ name: "a", requierd: true }] }).valid).toBe(false);
});
