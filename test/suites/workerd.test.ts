import { join } from "node:path";
import { exportJWK, generateKeyPair, SignJWT } from "jose";
import { build } from "rolldown";
import { expect, onTestFinished, test } from "vitest";
import { complete, connectHttp, failureOf, kinds, textsOf } from "../mcp/clients.ts";
import { namesOf, post } from "../server/serving.ts";
import { startProcess } from "../server/spawn.ts";
import { here, newerNode, scratchFolder } from "./setup.ts";

const file = join(scratchFolder(), "worker.mjs");

test("the fetch handler answers every client from workerd, with its guards on and no Node built-ins", async () => {
  const { publicKey, privateKey } = await generateKeyPair("ES256");
  await build({
    input: here("worker.ts"),
    platform: "browser",
    resolve: { conditionNames: ["workerd", "worker", "import", "default"] },
    transform: { define: { "import.meta.jwks": JSON.stringify({ keys: [await exportJWK(publicKey)] }) } },
    output: { file, codeSplitting: false },
  });
  const workerd = startProcess([here("tools/workerd.js"), file], {}, newerNode);
  onTestFinished(async () => {
    workerd.child.stdin.end();
    await workerd.exit;
  });
  const url = await workerd.url();

  async function headersOf(sub) {
    const claims = { sub, iss: "https://login.example", aud: "prompts", scope: "hr finance" };
    const token = new SignJWT(claims).setExpirationTime("1h").setProtectedHeader({ alg: "ES256" });
    return { authorization: `Bearer ${await token.sign(privateKey)}` };
  }

  expect((await post(url)).status).toBe(401);
  for (const kind of Object.keys(kinds)) {
    const client = await connectHttp(kind, url, { headers: await headersOf(kind) });
    expect(namesOf(await client.listPrompts())).toContain("payroll");
    expect(textsOf(await client.getPrompt({ name: "번역", arguments: { 원문: "눈" } }))).toEqual([
      "옮기기: 눈",
    ]);
    expect(await complete(client, "review", "language", "g")).toEqual(["go"]);
    expect(await failureOf(client.getPrompt({ name: "review" }))).toMatchObject({ code: -32602 });
  }
  const headers = await headersOf("eager");
  const burst = await Promise.all(Array.from({ length: 100 }, () => post(url, undefined, headers)));
  expect(new Set(burst.map(({ status }) => status))).toEqual(new Set([200, 429]));
});
