import { once } from "node:events";
import { createServer } from "node:http";
import { getRequestListener, RequestError } from "@hono/node-server";
import { type FetchHandler, refusal } from "./guard.js";

export interface ListenerOptions {
  port: number;
  host: string;
  onError(this: void, error: unknown): void;
}

export interface Listener {
  /** Such as `http://127.0.0.1:3000`. */
  origin: string;
  /** Stops accepting at once, waits for `drained`, and gives answers a moment to leave before it cuts the rest. */
  close(drained?: Promise<unknown>): Promise<void>;
}

/** Longer than the 60 s of common load balancers, which otherwise send into a connection as it closes. */
const KEEP_ALIVE_MS = 65_000;
const REQUEST_TIMEOUT_MS = 60_000;
const FLUSH_MS = 2000;

/**
 * Serves any fetch handler on Node, and checks nothing itself. The SDK's `toNodeHandler` would read a whole body
 * before any guard had seen the request.
 */
export async function listen(
  handler: FetchHandler,
  { port, host, onError }: ListenerOptions,
): Promise<Listener> {
  const answer = getRequestListener(
    (request, { incoming }) => handler(request, { address: incoming.socket.remoteAddress }),
    {
      overrideGlobalObjects: false,
      errorHandler(error) {
        if (error instanceof RequestError) return refusal(400, "The request's URL or Host is malformed.");
        onError(error);
        return refusal(500, "Internal server error.");
      },
    },
  );
  const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS, requestTimeout: REQUEST_TIMEOUT_MS });
  server.on("request", (incoming, outgoing) => {
    // While closing, a connection ends with its answer.
    outgoing.on("finish", () => server.listening || incoming.socket.end());
    void answer(incoming, outgoing);
  });
  await once(server.listen(port, host), "listening");
  server.on("error", onError);
  const address = server.address();
  const actualPort = typeof address === "object" && address ? address.port : port;

  return {
    origin: `http://${host.includes(":") ? `[${host}]` : host}:${actualPort}`,
    async close(drained) {
      const closed = new Promise((resolve) => server.close(resolve));
      await drained;
      const timer = setTimeout(() => server.closeAllConnections(), FLUSH_MS);
      await closed;
      clearTimeout(timer);
    },
  };
}
