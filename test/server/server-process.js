// A server process as generated code starts one. It is JavaScript, since tsx would triple the time that it takes to start.
import { definePrompt } from "promptbars";
import { completer, runServer } from "promptbars/server";
import { greeting, library, payroll, review } from "../mcp/library.js";

const say = (content) => [{ role: "user", content }];

const handWritten = [
  definePrompt("noisy", {
    handler: () => {
      console.log("logged by a handler");
      process.stdout.write("written by a handler\n");
      return say("Quiet.");
    },
  }),
  definePrompt("reload", {
    handler: async () => {
      (await running).setPrompts([greeting]);
      return say("Reloaded.");
    },
  }),
  definePrompt("large", { handler: () => say("x".repeat(7_000_000)) }),
  definePrompt("hangs", { handler: () => new Promise(() => {}) }),
  definePrompt("slow", {
    handler: async () => {
      console.error("slow started");
      await new Promise((resolve) => setTimeout(resolve, 500));
      return say("Done.");
    },
  }),
];

const running = runServer({
  prompts: [...library, payroll],
  name: "from-package",
  version: "1.0.0",
  config: async () => {
    console.log("logged by the config");
    // As a database pool would, this keeps the event loop alive.
    setInterval(() => {}, 1000);
    if (process.env.NO_SETTINGS) return undefined;
    return {
      name: "from-config",
      auth: process.env.AUTH && JSON.parse(process.env.AUTH),
      prompts: process.env.DUPLICATE ? [greeting] : handWritten,
      completers: [completer(review, "code", (typed, others) => [`${typed}:${JSON.stringify(others)}`])],
    };
  },
});
