import { execFileSync } from "node:child_process";
import { toAISDK } from "promptbars/providers";
import { expect, test } from "vitest";
import { here, newerNode } from "./setup.ts";

// Its types admit a system message anywhere, and by default its code admits none.
test("the AI SDK hands a converted prompt to a model", () => {
  const prompt = toAISDK([
    { role: "system", content: "Be brief." },
    { role: "user", content: { type: "image", data: "cG5n", mimeType: "image/png" } },
    { role: "system", content: "Now in French." },
    { role: "user", content: "What is it?" },
  ]);
  const printed = execFileSync(newerNode, [here("tools/ai-sdk.js"), JSON.stringify(prompt)], {
    encoding: "utf8",
  });
  expect(JSON.parse(printed)).toMatchObject([
    { role: "system", content: "Be brief." },
    { role: "user", content: [{ type: "file", mediaType: "image/png", data: { data: "cG5n" } }] },
    { role: "system", content: "Now in French." },
    { role: "user", content: [{ type: "text", text: "What is it?" }] },
  ]);
});
