// A server with prompts that misbehave on request. With RELOAD_MS set, it swaps its library that often.
import { definePrompt, resourceLink } from "promptbars";
import { runServer } from "promptbars/server";

const say = (content) => [{ role: "user", content }];

const libraryOf = (version) =>
  Array.from({ length: 100 }, (_, index) =>
    definePrompt(`p${index}`, {
      version,
      scopes: index === 0 ? ["admin"] : [],
      arguments: [
        { name: "text", required: true },
        { name: "tone", enum: ["plain", "warm"], default: "plain" },
      ],
      handler: ({ text, tone }) => say(`${version} p${index} ${tone} ${text}`),
    }),
  );

const fixed = [
  definePrompt("throws", { handler: () => Promise.reject(new Error("internal detail")) }),
  definePrompt("hangs", { handler: () => new Promise(() => {}) }),
  definePrompt("repeat", {
    arguments: [{ name: "text" }, { name: "times", type: "integer" }],
    handler: ({ text, times }) => say(text.repeat(times)),
  }),
  definePrompt("links", {
    arguments: [{ name: "uris", type: "string[]" }],
    handler: ({ uris }) => uris.flatMap((uri) => say(resourceLink(uri))),
  }),
  definePrompt("memory", {
    handler() {
      globalThis.gc();
      const peak = process.resourceUsage().maxRSS * 1024;
      return say(
        JSON.stringify({ ...process.memoryUsage(), peak, handles: process.getActiveResourcesInfo().length }),
      );
    },
  }),
];

const resolvers = {
  echo: async (uri) => uri,
  bytes: (uri) => Buffer.alloc(Number(uri.slice("bytes:".length)), "x").toString(),
};

const { setPrompts } = await runServer({
  prompts: libraryOf("0"),
  config: { prompts: fixed, resolvers, log: () => {} },
});
let reloads = 0;
if (process.env.RELOAD_MS)
  setInterval(() => setPrompts(libraryOf(String(++reloads))), Number(process.env.RELOAD_MS));
