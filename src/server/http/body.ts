import { isJsonContentType, PARSE_ERROR, readRequestBody } from "@modelcontextprotocol/server";
import { type Guard, refusal } from "./guard.js";

/** Parses a POST's body once, for the guards and the SDK alike. It stops reading at `maxBytes`. */
export function jsonBody(maxBytes: number): Guard {
  return async (exchange, next) => {
    const { request } = exchange;
    if (request.method !== "POST") return next(exchange);
    if (!isJsonContentType(request.headers.get("content-type")))
      return refusal(415, "Content-Type must be application/json.");
    try {
      const text = await readText(request, maxBytes);
      if (text === undefined) return refusal(413, `The request body must not exceed ${maxBytes} bytes.`);
      exchange.body = JSON.parse(text);
    } catch {
      return refusal(400, "The request body is not valid JSON.", {}, PARSE_ERROR);
    }
    return next(exchange);
  };
}

async function readText(request: Request, maxBytes: number): Promise<string | undefined> {
  // HTTP holds a body to its declared length, so that one needs no counting stream, which is slow on Node.
  const declared = request.headers.get("content-length");
  if (declared !== null && !request.headers.has("transfer-encoding"))
    return Number(declared) <= maxBytes ? request.text() : undefined;
  const read = await readRequestBody(request, maxBytes);
  return read.tooLarge ? undefined : read.text;
}
