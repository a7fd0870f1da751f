import type { Message } from "../runtime/messages.js";
import { contentOf, type Part, textOf, turnsOf } from "./turns.js";

type ModelPart = { type: "text"; text: string } | { type: "file"; data: string | URL; mediaType: string };

export type AISDKMessage =
  | { role: "system"; content: string }
  | { role: "user"; content: string | ModelPart[] }
  | { role: "assistant"; content: string | ModelPart[] };

export interface AISDKPrompt {
  instructions?: string;
  messages: AISDKMessage[];
  /** Set only where a system message stands after the opening. */
  allowSystemInMessages?: true;
}

const PROVIDER = "The AI SDK";

/**
 * The prompt of the Vercel AI SDK's `generateText` and `streamText`.
 *
 * @example
 * await generateText({ model, ...toAISDK(codeReview.render({ code })) });
 */
export function toAISDK(messages: readonly Message[]): AISDKPrompt {
  const turns = turnsOf(messages);
  const opening = turns[0]?.role === "system" ? turns.shift() : undefined;
  return {
    ...(opening && { instructions: textOf(PROVIDER, opening) }),
    messages: turns.map((turn) =>
      turn.role === "system"
        ? { role: turn.role, content: textOf(PROVIDER, turn) }
        : { role: turn.role, content: contentOf(PROVIDER, turn, modelPart) },
    ),
    ...(turns.some(({ role }) => role === "system") && { allowSystemInMessages: true }),
  };
}

function modelPart(part: Part): ModelPart {
  if (part.type === "text") return part;
  return {
    type: "file",
    data: part.type === "url" ? new URL(part.url) : part.data,
    mediaType: part.mimeType,
  };
}
