// One streamed call of OpenAI's Chat Completions API. It is never sent twice: each call may cost money.
import { createParser } from "eventsource-parser";
import { isList, isRecord } from "../../runtime/schema.js";
import type { Endpoint } from "./endpoint.js";
import { parseJson } from "../../runtime/parse-json.js";
import { quoted, RunFailure, statusFailure, unreachable } from "./failures.js";
import { formatSeconds, type Usage } from "./outcome.js";

/** For a body, or one event of a stream. */
const MOST_CHARACTERS = 4_000_000;

/** What one event of the stream says, or a whole answer that was not streamed. */
export interface Chunk {
  text: string;
  refusal: string;
  finishReason: string;
  model: string;
  usage: Usage | undefined;
}

/** One event of a stream, or the whole of a body that is none. */
interface Part {
  data: string;
  isError?: boolean;
  isWhole?: boolean;
}

const fieldsOf = (value: unknown): Readonly<Record<string, unknown>> => (isRecord(value) ? value : {});

const textOf = (value: unknown): string => (typeof value === "string" ? value : "");

/** Some endpoints give a list of parts, with the model's reasoning among them. */
const contentOf = (content: unknown): string =>
  isList(content) ? content.map((part) => textOf(fieldsOf(part)["text"])).join("") : textOf(content);

function chunkOf({ data: json, isError }: Part, endpoint: Endpoint): Chunk {
  const body = parseJson(json);
  const { error, choices, model, usage } = fieldsOf(body);
  if (error || isError) throw new RunFailure(`The endpoint failed while answering.${quoted(json, endpoint)}`);
  if (!isList(choices) && !usage)
    throw new RunFailure(
      `The endpoint's answer is not a chat completion. Check "run.baseURL".${quoted(json, endpoint)}`,
    );
  // `n` in the frontmatter's config asks for several answers, of which the first is shown.
  const choice = fieldsOf(isList(choices) && choices.find((one) => !fieldsOf(one)["index"]));
  const { content, refusal } = fieldsOf(choice["delta"] ?? choice["message"]);
  const { prompt_tokens: input, completion_tokens: output } = fieldsOf(usage);
  return {
    text: contentOf(content),
    refusal: textOf(refusal),
    finishReason: textOf(choice["finish_reason"]),
    model: textOf(model),
    usage: typeof input === "number" && typeof output === "number" ? { input, output } : undefined,
  };
}

async function* piecesOf({ body }: Response): AsyncGenerator<string> {
  if (body) yield* body.pipeThrough(new TextDecoderStream());
}

async function readBody(response: Response): Promise<string> {
  let text = "";
  for await (const piece of piecesOf(response)) if ((text += piece).length > MOST_CHARACTERS) break;
  return text;
}

/** Each event. A body that has none, and is not labelled as a stream, is given whole. */
async function* readEvents(response: Response): AsyncGenerator<Part> {
  const events: Part[] = [];
  let whole = response.headers.get("content-type")?.startsWith("text/event-stream") ? undefined : "";
  const parser = createParser({
    maxBufferSize: MOST_CHARACTERS,
    onEvent({ data, event }) {
      whole = undefined;
      if (data && event !== "ping") events.push({ data, isError: event === "error" });
    },
    onError({ type }) {
      if (type === "max-buffer-size-exceeded")
        throw new RunFailure("The endpoint sent an event that is too large.");
    },
  });
  for await (const piece of piecesOf(response)) {
    parser.feed(piece);
    yield* events.splice(0);
    if (whole !== undefined && (whole += piece).length > MOST_CHARACTERS) break;
  }
  if (whole !== undefined) yield { data: whole, isWhole: true };
}

function post(endpoint: Endpoint, request: object, signal: AbortSignal): Promise<Response> {
  const { url, apiKey } = endpoint;
  return fetch(url, {
    method: "POST",
    headers: { "content-type": "application/json", ...(apiKey && { authorization: `Bearer ${apiKey}` }) },
    body: JSON.stringify({ ...request, stream: true, stream_options: { include_usage: true } }),
    redirect: "manual",
    signal,
  }).catch((error: unknown) => {
    throw unreachable(error, endpoint);
  });
}

/** @throws RunFailure unless the endpoint has said that its answer is over. */
export async function* streamCompletion(
  endpoint: Endpoint,
  request: object,
  stop: AbortSignal | undefined,
): AsyncGenerator<Chunk, void, void> {
  const silence = new AbortController();
  // Only an event puts it off. A proxy may go on sending comments for a model that has hung.
  const timer = setTimeout(() => silence.abort(), endpoint.timeoutMs);
  let isFinished = false;
  try {
    const response = await post(
      endpoint,
      request,
      AbortSignal.any([silence.signal, ...(stop ? [stop] : [])]),
    );
    if (!response.ok) throw statusFailure(response, await readBody(response).catch(() => ""), endpoint);
    for await (const part of readEvents(response)) {
      if (part.data === "[DONE]") return;
      timer.refresh();
      const chunk = chunkOf(part, endpoint);
      isFinished ||= part.isWhole === true || chunk.finishReason !== "";
      yield chunk;
    }
  } catch (error) {
    if (silence.signal.aborted && !isFinished)
      throw new RunFailure(
        `The endpoint sent nothing for ${formatSeconds(endpoint.timeoutMs)}, so the run was ended. For a slow model, raise "run.timeoutMs" in the config.`,
      );
    // Any other is the connection's, which loses nothing but the token counts once the answer is finished.
    if (error instanceof RunFailure) throw error;
  } finally {
    clearTimeout(timer);
  }
  if (!isFinished) throw new RunFailure("The connection dropped before the answer was finished.");
}
