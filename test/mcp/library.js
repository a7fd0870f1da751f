// The prompts that the wire tests share.
import { definePrompt } from "promptbars";

const say = (content) => [{ role: "user", content }];

export const review = definePrompt("review", {
  title: "Code review",
  description: "Review a change",
  version: "1.2.0",
  icons: [{ src: "https://example.com/review.png", sizes: ["48x48"] }],
  arguments: [
    { name: "code", description: "The code", required: true },
    { name: "language", enum: ["typescript", "python", "go"], default: "typescript" },
    { name: "depth", type: "integer", minimum: 1, default: 2 },
    { name: "strict", type: "boolean" },
    { name: "concerns", type: "string[]" },
    { name: "focus", suggestions: ["speed", "safety", "type safety"] },
  ],
  handler: (args) => [
    { role: "system", content: `You review ${args.language}.` },
    { role: "user", content: JSON.stringify(args) },
  ],
});

export const greeting = definePrompt("greeting", { handler: () => say("Hello.") });

export const translate = definePrompt("번역", {
  arguments: [{ name: "원문", required: true }],
  handler: ({ 원문 }) => say(`옮기기: ${원문}`),
});

export const inherited = definePrompt("constructor", {
  arguments: [{ name: "constructor" }, { name: "toString", required: true }],
  handler: (args) => say(`${args.constructor ?? "none"} ${args.toString}`),
});

export const broken = definePrompt("broken", {
  arguments: [{ name: "how", required: true }],
  handler: ({ how }) => {
    if (how === "nested") return review.render({});
    if (how === "role") return [{ role: "robot", content: "Beep." }];
    if (how === "block") return say({ type: "image", data: "not base64!", mimeType: "image/png" });
    throw new Error("the database password is hunter2");
  },
});

export const login = definePrompt("login", {
  arguments: [
    { name: "user", required: true },
    { name: "password", required: true, sensitive: true, suggestions: ["letmein"] },
  ],
  handler: ({ user, password }) => {
    if (user === "crash") throw new Error(`Could not use ${password} or ${encodeURIComponent(password)}`);
    return say(`Welcome, ${user}.`);
  },
});

export const payroll = definePrompt("payroll", {
  scopes: ["hr", "finance"],
  arguments: [{ name: "month", enum: ["may", "june"] }],
  handler: () => say("Salaries."),
});

export const library = [review, greeting, translate, inherited, broken, login];
