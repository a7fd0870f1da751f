import { type Check, compileCheck } from "../runtime/check.js";
import { BASE64, type ContentBlock, type Message } from "../runtime/messages.js";
import type { AnyPrompt } from "../runtime/prompt.js";
import type { Schema } from "../runtime/schema.js";

type WireMessage = { role: "user" | "assistant"; content: ContentBlock };

export type PromptResult = {
  description?: string;
  messages: WireMessage[];
  _meta?: { version: string };
};

const text: Schema = { type: "string" };
const base64: Schema = { type: "string", pattern: BASE64.source };

function object(required: Record<string, Schema>, optional: Record<string, Schema> = {}): Schema {
  return { type: "object", properties: { ...required, ...optional }, required: Object.keys(required) };
}

function messagesSchema(): Schema {
  const resource = [{ text }, { blob: base64 }].map((body) =>
    object({ uri: text, ...body }, { mimeType: text }),
  );
  const content = [
    text,
    object({ type: { enum: ["text"] }, text }),
    object({ type: { enum: ["image", "audio"] }, data: base64, mimeType: text }),
    object({ type: { enum: ["resource"] }, resource: { anyOf: resource } }),
    object(
      { type: { enum: ["resource_link"] }, uri: text, name: text },
      { description: text, mimeType: text },
    ),
  ];
  const message = object({ role: { enum: ["system", "user", "assistant"] }, content: { anyOf: content } });
  return { type: "array", minItems: 1, items: message };
}

let check: Check | undefined;

/** Neither SDK checks a result, and a hand-written handler or middleware may return anything. */
export function checkMessages(messages: readonly Message[]): readonly Message[] {
  const problems = (check ??= compileCheck(messagesSchema()))(messages);
  if (!problems) return messages;
  const sentences = problems.map(({ path, message }) => `messages${path} ${message}`);
  throw new TypeError(`The result cannot be sent: ${sentences.join("; ")}.`);
}

export function toBlock(content: Message["content"]): ContentBlock {
  return typeof content === "string" ? { type: "text", text: content } : content;
}

/** The part of a message that counts toward a size limit. */
export function payloadOf({ content }: Message): string {
  if (typeof content === "string") return content;
  switch (content.type) {
    case "text":
      return content.text;
    case "resource":
      return "text" in content.resource ? content.resource.text : content.resource.blob;
    case "resource_link":
      return content.uri;
    default:
      return content.data;
  }
}

/** The `prompts/get` result for rendered messages. MCP has no system role, so `system` goes out as `user`. */
export function toPromptResult(prompt: AnyPrompt, messages: readonly Message[]): PromptResult {
  const { description, version } = prompt;
  return {
    ...(description && { description }),
    messages: messages.map(({ role, content }) => ({
      role: role === "assistant" ? role : "user",
      content: toBlock(content),
    })),
    ...(version && { _meta: { version } }),
  };
}
