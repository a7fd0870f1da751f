// Each default limit refuses input far larger than the server's heap, and the server goes on.
import { once } from "node:events";
import { request } from "node:http";
import { expect, test } from "vitest";
import { jsonHeaders } from "../server/serving.ts";
import { getPrompt, HTTP, MB, memoryOf, startStressed } from "./stressed.ts";

/** Sends a body until it is answered, and says how much that took. */
async function upload(url, size, headers) {
  const sending = request(url, { method: "POST", headers: { ...jsonHeaders, ...headers } });
  let status;
  const answered = once(sending, "response").then(([response]) => (status = response.statusCode));
  const chunk = Buffer.alloc(MB / 4, " ");
  let sent = 0;
  for (; sent < size && !status; sent += chunk.length) {
    await Promise.race([
      new Promise((resolve) => sending.write(chunk, () => setImmediate(resolve))),
      answered,
    ]);
  }
  sending.on("error", () => {}).destroy();
  answered.catch(() => {});
  return { status, sent };
}

test("over HTTP", async () => {
  const url = await startStressed(HTTP).url();
  const before = await memoryOf(url);
  const refusal = async (name, args) => (await getPrompt(url, name, args)).error.message;
  const text = "x".repeat(MB);

  for (const headers of [{ "content-length": 50 * MB }, {}]) {
    for (const { status, sent } of await Promise.all([1, 2, 3].map(() => upload(url, 50 * MB, headers)))) {
      expect(status).toBe(413);
      expect(sent).toBeLessThan(50 * MB);
    }
  }
  expect(await refusal("p1", { text: text.repeat(7) })).toContain('Argument "text" is larger');
  expect(await refusal("repeat", { text, times: "400" })).toContain("The result is larger");
  expect(await refusal("links", { uris: `["bytes:${5 * MB}"]` })).toContain("A bytes: resource is larger");
  const uris = JSON.stringify(Array.from({ length: 10_000 }, () => `bytes:${MB}`));
  expect(await refusal("links", { uris })).toContain("The result is larger");
  const unknown = Object.fromEntries(Array.from({ length: 100_000 }, (_, index) => [`a${index}`, "x"]));
  expect((await refusal("p1", unknown)).length).toBeLessThan(5000);

  expect((await getPrompt(url, "p1", { text })).result.messages[0].content.text).toHaveLength(MB + 11);
  expect((await memoryOf(url)).peak - before.peak).toBeLessThan(200 * MB);
});

test("over stdio, a message past the limit ends the connection", async () => {
  const { child, exit } = startStressed([]);
  child.stdin.on("error", () => {}).write(Buffer.alloc(200 * MB, "x"));
  expect(await exit).toBe(1);
});
