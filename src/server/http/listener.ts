import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import { toNodeHandler } from "@modelcontextprotocol/node";
import type { FetchHandler } from "./guard.js";

export interface ListenerOptions {
  port: number;
  host: string;
  bodyBytes: number;
  onError(this: void, error: Error): void;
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

/** Serves any fetch handler on Node. It checks nothing but the size of the body. */
export async function listen(handler: FetchHandler, options: ListenerOptions): Promise<Listener> {
  const { port, host, bodyBytes: maxRequestBodySize, onError: onerror } = options;
  const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS, requestTimeout: REQUEST_TIMEOUT_MS });
  server.on("request", (incoming, outgoing: ServerResponse) => {
    const connection = { address: incoming.socket.remoteAddress };
    // While closing, a connection ends with its answer.
    outgoing.on("finish", () => server.listening || incoming.socket.end());
    const fetch = (request: Request): Promise<Response> => handler(request, connection);
    // Node's types let these two be undefined, as they are in a client, and the SDK's do not.
    const { method = "GET", url = "/" } = incoming;
    void toNodeHandler({ fetch }, { maxRequestBodySize, onerror })(
      Object.assign(incoming, { method, url }),
      outgoing,
    );
  });
  await once(server.listen(port, host), "listening");
  server.on("error", onerror);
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
