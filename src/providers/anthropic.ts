import type { Message } from "../runtime/messages.js";
import { contentOf, isCommonImage, type Part, PDF, textOf, turnsOf } from "./turns.js";

type Source<MediaType> =
  | { type: "base64"; media_type: MediaType; data: string }
  | { type: "url"; url: string };

type Block =
  | { type: "text"; text: string }
  | { type: "image"; source: Source<"image/jpeg" | "image/png" | "image/gif" | "image/webp"> }
  | { type: "document"; source: Source<"application/pdf"> };

export type AnthropicMessage =
  | { role: "user"; content: string | Block[] }
  | { role: "assistant"; content: string };

export interface AnthropicPrompt {
  system?: string;
  messages: AnthropicMessage[];
}

const PROVIDER = "Anthropic's Messages API";

/**
 * The `system` and `messages` of Anthropic's Messages API. Every system message, wherever it stands, joins `system`.
 *
 * @example
 * await anthropic.messages.create({ model, max_tokens: 1024, ...toAnthropic(codeReview.render({ code })) });
 */
export function toAnthropic(messages: readonly Message[]): AnthropicPrompt {
  const [system] = turnsOf(messages.filter(({ role }) => role === "system"));
  return {
    ...(system && { system: textOf(PROVIDER, system) }),
    messages: turnsOf(messages.filter(({ role }) => role !== "system")).map((turn) =>
      turn.role === "user"
        ? { role: "user", content: contentOf(PROVIDER, turn, blockOf) }
        : { role: "assistant", content: textOf(PROVIDER, turn) },
    ),
  };
}

function blockOf(part: Part): Block | undefined {
  if (part.type === "text") return part;
  const source = <MediaType>(media_type: MediaType): Source<MediaType> =>
    part.type === "url" ? { type: "url", url: part.url } : { type: "base64", media_type, data: part.data };
  if (isCommonImage(part.mimeType)) return { type: "image", source: source(part.mimeType) };
  return part.mimeType === PDF ? { type: "document", source: source(PDF) } : undefined;
}
