// Sorts a conversation into the turns to convert and those that are in the provider's own type already.
import { type AsGiven, hasCacheMark, type Message, type Role } from "../runtime/messages.js";
import { isList, isRecord } from "../runtime/schema.js";
import { UnsupportedContentError } from "./errors.js";
import { type Part, partOf } from "./parts.js";

/** What an API's own turns look like. */
export interface Api {
  name: string;
  roles: readonly unknown[];
  /** The field that holds what is said. */
  body: "content" | "parts";
  /** The other fields that a turn may have. With no list, it may have any, and a tool call or result may lack a body. */
  fields?: readonly string[];
  /** Whether this is one of the API's entries that are not messages. */
  isItem?(entry: Readonly<Record<string, unknown>>): boolean;
}

export interface Conversation {
  messages: readonly unknown[];
  /** The caller's own turns among them, which are never merged with a neighbour. */
  history?: ReadonlySet<unknown>;
}

export type MarkedPart = Part & { endsCache: boolean };

/** Neighbouring messages of one role, which MCP keeps apart only because a message holds one block. */
export interface Turn {
  role: Role;
  parts: MarkedPart[];
}

/** A turn that goes to the provider as it is. */
export interface KeptTurn {
  role: "kept";
  original: Readonly<Record<string, unknown>>;
}

/** The turns of the given type that are not converted. */
export type Kept<Given> = AsGiven<Exclude<Given, Message>>;

const ROLES: readonly unknown[] = ["system", "user", "assistant"];
const BLOCK_TYPES: readonly unknown[] = ["text", "image", "audio", "resource", "resource_link"];

function fieldsOf(turn: Readonly<Record<string, unknown>>): string[] {
  return Object.keys(turn).filter((key) => turn[key] !== undefined);
}

/** Whether converting the turn would lose nothing. */
export function isMessage(turn: unknown): turn is Message {
  if (!isRecord(turn) || !ROLES.includes(turn["role"]) || fieldsOf(turn).length > 2) return false;
  const { content } = turn;
  return typeof content === "string" || (isRecord(content) && BLOCK_TYPES.includes(content["type"]));
}

/** Why the API cannot take this as one of its own turns. It quotes no content, which may be sensitive. */
function obstacleIn(turn: Readonly<Record<string, unknown>>, api: Api): string | undefined {
  if (api.isItem?.(turn)) return undefined;
  // Such a turn would be converted but for this field, so the API's other names for its role and body are not the cause.
  const added =
    api.body !== "content" &&
    isMessage({ role: turn["role"], content: turn["content"] }) &&
    fieldsOf(turn).find((field) => field !== "role" && field !== "content");
  if (added) return `has the field ${JSON.stringify(added)}`;
  const { role, [api.body]: body } = turn;
  if (!api.roles.includes(role))
    return typeof role === "string" ? `has the role ${JSON.stringify(role)}` : "has no role";
  const known = api.fields && ["role", api.body, ...api.fields];
  const stray = known && fieldsOf(turn).find((field) => !known.includes(field));
  if (stray !== undefined) return `has the field ${JSON.stringify(stray)}`;
  if (isList(body) || (typeof body === "string" && api.body === "content")) return undefined;
  if (body === undefined || body === null)
    return known || role === "user" || role === "system" ? `has no ${api.body}` : undefined;
  const extra = fieldsOf(turn).find((field) => field !== "role" && field !== api.body);
  return `has ${api.body} in another form${extra === undefined ? "" : `, beside ${JSON.stringify(extra)}`}`;
}

export function turnsOf(api: Api, { messages, history }: Conversation): (Turn | KeptTurn)[] {
  const turns: (Turn | KeptTurn)[] = [];
  for (const [index, message] of messages.entries()) {
    const refusal = (reason: string): Error =>
      new UnsupportedContentError(
        `${api.name} cannot take message ${index + 1}, which ${reason}. Give history in that API's own type, or as { role, content } alone.`,
      );
    if (!isRecord(message)) throw refusal("is not an object");
    const obstacle = obstacleIn(message, api);
    if (isMessage(message) && (obstacle || !history?.has(message) || hasCacheMark(message))) {
      const part = { ...partOf(message.content), endsCache: hasCacheMark(message) };
      const last = turns.at(-1);
      if (last?.role === message.role) last.parts.push(part);
      else turns.push({ role: message.role, parts: [part] });
    } else if (obstacle) throw refusal(obstacle);
    else turns.push({ role: "kept", original: message });
  }
  return turns;
}

/** For an API that takes system text apart from the conversation, and needs at least one turn in that. */
export function splitSystem(
  api: Api,
  all: readonly (Turn | KeptTurn)[],
): { system: Turn | undefined; turns: (Turn | KeptTurn)[] } {
  const parts = all.flatMap((turn) => (turn.role === "system" ? turn.parts : []));
  const turns: (Turn | KeptTurn)[] = [];
  for (const turn of all) {
    const last = turns.at(-1);
    if (turn.role === "system") continue;
    if (turn.role === "kept") turns.push(turn);
    else if (last?.role === turn.role) for (const part of turn.parts) last.parts.push(part);
    else turns.push({ role: turn.role, parts: [...turn.parts] });
  }
  if (turns.length === 0)
    throw new UnsupportedContentError(
      `${api.name} needs a message besides the system text. Add a {{role "user"}} message, or pass the conversation as history.`,
    );
  return { system: parts.length > 0 ? { role: "system", parts } : undefined, turns };
}

export function endsInPrefill({ messages }: Conversation): boolean {
  const last = messages.at(-1);
  return isMessage(last) && last.role === "assistant";
}

export function hasBreakpoint({ parts }: Turn): boolean {
  return parts.some(({ endsCache }) => endsCache);
}

/** A turn as one string, for a role that takes nothing but text. */
export function textOf(api: Api, { role, parts }: Turn): string {
  return parts.map((part) => (part.type === "text" ? part.text : unsupported(api, part, role))).join("\n\n");
}

/** Each part as the provider writes it. `convert` gives nothing for one that it cannot take. */
export function partsOf<Converted>(
  api: Api,
  { role, parts }: Turn,
  convert: (part: MarkedPart) => Converted | undefined,
): Converted[] {
  return parts.map((part) => convert(part) ?? unsupported(api, part, role));
}

/** A lone text as a plain string, unless it has to carry a breakpoint. */
export function contentOf<Converted>(
  api: Api,
  turn: Turn,
  convert: (part: MarkedPart) => Converted | undefined,
): string | Converted[] {
  const [first] = turn.parts;
  if (turn.parts.length === 1 && first?.type === "text" && !first.endsCache) return first.text;
  return partsOf(api, turn, convert);
}

export function withoutBreakpoints({ role, parts }: Turn): Turn {
  return { role, parts: parts.map((part) => ({ ...part, endsCache: false })) };
}

function unsupported(api: Api, part: Part, role: Role): never {
  const isUntyped = part.type === "url" && part.mimeType === undefined;
  const what =
    part.type === "text"
      ? "text"
      : isUntyped
        ? "a link of no known type"
        : `${part.type === "url" ? "a link to " : ""}${part.mimeType}`;
  const hint = isUntyped ? " Give it a contentType, or embed it with resolveLinks." : "";
  throw new UnsupportedContentError(
    `${api.name} cannot take ${what} in ${role === "assistant" ? "an" : "a"} ${role} message.${hint}`,
  );
}
