// What all providers have in common: turns of text, inline data and URLs.
import { lookup } from "mrmime";
import { resourceAsText } from "../runtime/helpers/text.js";
import { BASE64, type Message, type Role } from "../runtime/messages.js";

interface TextPart {
  type: "text";
  text: string;
}

export type MediaPart = { mimeType: string; name: string } & (
  | { type: "data"; data: string }
  | { type: "url"; url: string }
);

export type Part = TextPart | MediaPart;

/** Neighbouring messages of one role, which MCP keeps apart only because a message holds one block. */
export interface Turn {
  role: Role;
  parts: Part[];
}

/** A message holds something that the provider cannot take. Nothing is ever dropped in its place. */
export class UnsupportedContentError extends Error {
  override readonly name = "UnsupportedContentError";
}

export function turnsOf(messages: readonly Message[]): Turn[] {
  const turns: Turn[] = [];
  for (const { role, content } of messages) {
    const last = turns.at(-1);
    if (last?.role === role) last.parts.push(partOf(content));
    else turns.push({ role, parts: [partOf(content)] });
  }
  return turns;
}

/** A turn as one string, for a role that takes nothing but text. */
export function textOf(provider: string, { role, parts }: Turn): string {
  return parts
    .map((part) => (part.type === "text" ? part.text : unsupported(provider, part, role)))
    .join("\n\n");
}

/** A lone text as a plain string, else each part as the provider writes it. `convert` gives nothing for one it can't. */
export function contentOf<Converted>(
  provider: string,
  { role, parts }: Turn,
  convert: (part: Part) => Converted | undefined,
): string | Converted[] {
  const [first] = parts;
  if (parts.length === 1 && first?.type === "text") return first.text;
  return parts.map((part) => convert(part) ?? unsupported(provider, part, role));
}

export function urlOf(part: MediaPart): string {
  return part.type === "url" ? part.url : `data:${part.mimeType};base64,${part.data}`;
}

export const PDF = "application/pdf";

/** The formats that both OpenAI and Anthropic read. */
export function isCommonImage(
  mimeType: string,
): mimeType is "image/jpeg" | "image/png" | "image/gif" | "image/webp" {
  return /^image\/(?:jpeg|png|gif|webp)$/.test(mimeType);
}

function unsupported(provider: string, part: Part, role: Role): never {
  const what = part.type === "text" ? "text" : `${part.type === "url" ? "a link to " : ""}${part.mimeType}`;
  throw new UnsupportedContentError(
    `${provider} cannot take ${what} in ${role === "assistant" ? "an" : "a"} ${role} message.`,
  );
}

function partOf(content: Message["content"]): Part {
  if (typeof content === "string") return { type: "text", text: content };
  switch (content.type) {
    case "text":
      return { type: "text", text: content.text };
    case "resource": {
      const { resource } = content;
      if ("text" in resource) return { type: "text", text: resourceAsText(resource) };
      const mimeType = essenceOf(resource.mimeType ?? "application/octet-stream");
      if (!mimeType.startsWith("text/"))
        return { type: "data", data: base64(resource.blob), mimeType, name: nameOf(resource.uri) };
      return {
        type: "text",
        text: resourceAsText({ uri: resource.uri, text: decodeText(base64(resource.blob)) }),
      };
    }
    case "resource_link":
      return linkPart(content.uri, content.mimeType);
    default:
      return {
        type: "data",
        data: base64(content.data),
        mimeType: essenceOf(content.mimeType),
        name: content.type,
      };
  }
}

/** A `data:` URL may come from a caller, and the AI SDK would download data that reads as a URL. */
function base64(data: string): string {
  if (BASE64.test(data)) return data;
  throw new UnsupportedContentError("A message holds data that is not base64.");
}

function decodeText(data: string): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(
      Uint8Array.from(atob(data), (byte) => byte.charCodeAt(0)),
    );
  } catch (error) {
    throw new UnsupportedContentError("A message holds text that is not UTF-8.", { cause: error });
  }
}

/** Errors name no more than the scheme, since a URL may hold a sensitive argument. */
function linkPart(url: string, declaredType: string | undefined): Part {
  if (!/^https?:/i.test(url) || !URL.canParse(url)) {
    const scheme = /^[a-z][a-z\d+.-]*:/i.exec(url)?.[0] ?? "relative";
    throw new UnsupportedContentError(
      `No provider can follow a ${scheme} link. Embed it first, with resolveLinks.`,
    );
  }
  const mimeType = declaredType ?? lookup(new URL(url).pathname);
  if (!mimeType)
    throw new UnsupportedContentError(
      "A link has no known type. Give it a contentType, or embed it with resolveLinks.",
    );
  return { type: "url", url, mimeType: essenceOf(mimeType), name: nameOf(url) };
}

function essenceOf(mimeType: string): string {
  return mimeType.replace(/;.*/s, "").trim().toLowerCase().replace("image/jpg", "image/jpeg");
}

function nameOf(uri: string): string {
  const last = uri
    .replace(/[?#].*/s, "")
    .split("/")
    .at(-1);
  return last && !uri.startsWith("data:") ? last : "file";
}
