import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { post, rpc } from "../server/serving.ts";
import { startProcess } from "../server/spawn.ts";
import { cli, workspace } from "../support/workspace.js";

const token = "a-token-that-is-long-enough-to-be-accepted";

test("serve --skills offers each caller the skills that its scopes allow, as they would be written", async () => {
  const space = workspace({
    "promptbars.config.mjs": `export default { server: { auth: { token: "${token}", scopes: ["team"] } } };`,
    "templates/open.prompt.hbs": "---\nskill: { files: [my notes] }\n---\n{{#if x}}X{{else}}Y{{/if}}",
    "templates/my notes/a é.md": "Note",
    "templates/team.prompt.hbs": "---\nscopes: [team]\n---\nFor the team",
    "templates/payroll.prompt.hbs": "---\nscopes: [hr]\n---\nSalaries",
    "templates/hidden.prompt.hbs": "---\nskill: false\n---\nText",
  });
  const flags = ["serve", "--skills", "--watch", "--http", "--port", "0"];
  const url = await startProcess([cli, ...flags], {}, process.execPath, space.root).url();
  const ask = async (method, params = {}) =>
    (await post(url, rpc(method, params), { authorization: `Bearer ${token}` })).body;
  const listed = async () => (await ask("skills/list")).result.skills;

  const [open, team, ...others] = await listed();
  expect([open.uri, team.uri, others]).toEqual(["skill://open/SKILL.md", "skill://team/SKILL.md", []]);
  expect((await ask("resources/list")).result.resources.map(({ name }) => name)).toEqual(["open", "team"]);
  expect((await ask("prompts/get", { name: "team" })).result.messages[0].content.text).toBe("For the team");
  for (const [method, uri] of [
    ["skills/get", "skill://payroll/SKILL.md"],
    ["resources/read", "skill://payroll/SKILL.md"],
    ["resources/read", "skill://open/../payroll/SKILL.md"],
    ["resources/directory/read", "skill://payroll"],
  ])
    expect(await ask(method, { uri })).not.toHaveProperty("result");
  expect(existsSync(space.path(".agents"))).toBe(false);

  await space.generate({ skills: ["agents"] });
  expect(open.resources).toHaveLength(4);
  for (const { uri, digest } of open.resources) {
    const [{ text }] = (await ask("resources/read", { uri })).result.contents;
    expect(text).toBe(space.read(`.agents/skills/${decodeURIComponent(uri.slice("skill://".length))}`));
    expect(digest).toBe(`sha256:${createHash("sha256").update(text).digest("hex")}`);
  }

  space.write({ "templates/later.prompt.hbs": "Text" });
  await vi.waitFor(async () => expect(await listed()).toHaveLength(3), 20_000);
});

test("middleware can refuse a skill's files, and the audit log has each read", () => {
  const space = workspace({
    "promptbars.config.mjs": `import { PromptRefusal } from "promptbars/mcp";
      const guard = async ({ prompt, skillFile }, next) => {
        if (prompt.name === "refused") throw new PromptRefusal("No " + skillFile + " for you.");
        return prompt.name === "replaced" ? [{ role: "user", content: "Other text" }] : (await next()).slice(1);
      };
      export default { server: { middleware: [guard] } };`,
    "templates/open.prompt.hbs": "Open text",
    "templates/refused.prompt.hbs": "Text",
    "templates/replaced.prompt.hbs": "Text",
  });
  const opening = {
    protocolVersion: "2025-11-25",
    capabilities: {},
    clientInfo: { name: "test", version: "1" },
  };
  const names = ["open", "refused", "replaced"];
  const input = [
    rpc("initialize", opening),
    ...names.map((name) => rpc("resources/read", { uri: `skill://${name}/SKILL.md` }, name)),
  ]
    .map((request) => JSON.stringify(request))
    .join("\n");
  const { stdout, stderr } = space.run(["serve", "--skills", "--audit", "-"], { input });
  const linesBy = (key, text) =>
    Object.fromEntries(
      text
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line))
        .map((line) => [line[key], line]),
    );
  expect(linesBy("id", stdout)).toMatchObject({
    open: { result: { contents: [{ text: expect.stringContaining("Open text") }] } },
    refused: { error: { code: -32602, message: "No SKILL.md for you." } },
    replaced: { error: { code: -32602 } },
  });
  expect(linesBy("prompt", stderr)).toMatchObject({
    open: { caller: "local", skillFile: "SKILL.md", outcome: "ok" },
    refused: { outcome: "refused" },
    replaced: { outcome: "refused" },
  });
});
