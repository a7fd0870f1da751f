import { definePrompt, media } from "promptbars";
import { completer, PromptRefusal } from "promptbars/server";
import { expect, test } from "vitest";
import { complete, connectHttp, failureOf, MODERN, textsOf } from "../mcp/clients.ts";
import { review } from "../mcp/library.js";
import { serve } from "./serving.ts";

async function clientWith(middleware) {
  const ran = [];
  const completers = [completer(review, "code", (typed) => (ran.push(typed), [`${typed}!`]))];
  const { url, logs } = await serve({ completers, middleware });
  return { client: await connectHttp(MODERN, url), ran, logs };
}

test("middleware can refuse a completion before the completer runs", async () => {
  const seen = [];
  const { client, ran } = await clientWith([
    ({ completing, args }) => {
      seen.push([completing, args]);
      throw new PromptRefusal("Your access is suspended.");
    },
  ]);
  for (const argument of ["code", "language"])
    expect(await failureOf(complete(client, "review", argument, "", { depth: "3" }))).toMatchObject({
      code: -32602,
      message: expect.stringContaining("suspended"),
    });
  expect(seen).toEqual([
    ["code", { depth: 3 }],
    ["language", { depth: 3 }],
  ]);
  expect(ran).toEqual([]);
});

test("middleware that was written for renders neither breaks a completion nor learns a result from it", async () => {
  let kept;
  const { client, logs } = await clientWith([
    async (_, next) => (kept ??= await next()),
    async (_, next) => [(await next())[0]],
  ]);
  expect(await complete(client, "review", "code", "a")).toEqual(["a!"]);
  expect(await complete(client, "review", "language", "py")).toEqual(["python"]);
  expect(textsOf(await client.getPrompt({ name: "review", arguments: { code: "x" } }))).toEqual([
    "You review typescript.",
  ]);
  expect(logs).toEqual([]);
});

test("a caller's bad base64 is the caller's fault", async () => {
  const look = definePrompt("look", {
    arguments: [{ name: "note" }, { name: "images", type: "string[]" }],
    handler: ({ images }) => images.map((url) => ({ role: "user", content: media(url) })),
  });
  const { url, logs } = await serve({ prompts: [look] });
  const client = await connectHttp(MODERN, url);
  const get = (...images) =>
    client.getPrompt({ name: "look", arguments: { note: "a", images: JSON.stringify(images) } });
  for (const data of ["not base64!", "AAAAA", "AA=A", "A==="])
    for (const type of ["image/png", "application/pdf"])
      expect(await failureOf(get("data:image/png;base64,AAAA", `data:${type};base64,${data}`))).toMatchObject(
        {
          code: -32602,
          message: expect.stringContaining("images holds data that is not valid base64"),
        },
      );
  expect((await get("data:image/png;base64,AA==", "data:image/png;base64,AAA")).messages).toHaveLength(2);
  expect(logs).toEqual([]);
});
