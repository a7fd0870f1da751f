import type { Message } from "../runtime/messages.js";
import { contentOf, isCommonImage, type Part, PDF, textOf, turnsOf, urlOf } from "./turns.js";

type ChatPart =
  | { type: "text"; text: string }
  | { type: "image_url"; image_url: { url: string } }
  | { type: "input_audio"; input_audio: { data: string; format: "wav" | "mp3" } }
  | { type: "file"; file: { filename: string; file_data: string } };

type InputPart =
  | { type: "input_text"; text: string }
  | { type: "input_image"; image_url: string; detail: "auto" }
  | { type: "input_file"; filename: string; file_data: string }
  | { type: "input_file"; file_url: string };

type MessageOf<UserPart> =
  | { role: "system"; content: string }
  | { role: "assistant"; content: string }
  | { role: "user"; content: string | UserPart[] };

export type OpenAIMessage = MessageOf<ChatPart>;
export type OpenAIInputMessage = MessageOf<InputPart>;

/**
 * The `messages` of OpenAI's Chat Completions API.
 *
 * @example
 * await openai.chat.completions.create({ model, messages: toOpenAI(codeReview.render({ code })) });
 */
export function toOpenAI(messages: readonly Message[]): OpenAIMessage[] {
  return convert("OpenAI's Chat Completions API", messages, chatPart);
}

/**
 * The `input` of OpenAI's Responses API.
 *
 * @example
 * await openai.responses.create({ model, input: toOpenAIResponses(codeReview.render({ code })) });
 */
export function toOpenAIResponses(messages: readonly Message[]): OpenAIInputMessage[] {
  return convert("OpenAI's Responses API", messages, inputPart);
}

function convert<UserPart>(
  api: string,
  messages: readonly Message[],
  userPart: (part: Part) => UserPart | undefined,
): MessageOf<UserPart>[] {
  return turnsOf(messages).map((turn) =>
    turn.role === "user"
      ? { role: turn.role, content: contentOf(api, turn, userPart) }
      : { role: turn.role, content: textOf(api, turn) },
  );
}

function chatPart(part: Part): ChatPart | undefined {
  if (part.type === "text") return part;
  const { mimeType } = part;
  if (isCommonImage(mimeType)) return { type: "image_url", image_url: { url: urlOf(part) } };
  if (part.type === "url") return undefined;
  if (mimeType === PDF)
    return { type: "file", file: { filename: pdfName(part.name), file_data: urlOf(part) } };
  const format = /^audio\/(?:x-)?wave?$/.test(mimeType)
    ? "wav"
    : /^audio\/(?:mpeg|mp3)$/.test(mimeType) && "mp3";
  return format ? { type: "input_audio", input_audio: { data: part.data, format } } : undefined;
}

function inputPart(part: Part): InputPart | undefined {
  if (part.type === "text") return { type: "input_text", text: part.text };
  if (isCommonImage(part.mimeType)) return { type: "input_image", image_url: urlOf(part), detail: "auto" };
  if (part.mimeType !== PDF) return undefined;
  return part.type === "url"
    ? { type: "input_file", file_url: part.url }
    : { type: "input_file", filename: pdfName(part.name), file_data: urlOf(part) };
}

function pdfName(name: string): string {
  return /\.pdf$/i.test(name) ? name : `${name}.pdf`;
}
