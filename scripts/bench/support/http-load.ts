import assert from "node:assert/strict";
import { Agent, type IncomingMessage, request } from "node:http";
import { text } from "node:stream/consumers";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import { type Spec, wireCall } from "../library/model.js";

const CONNECTIONS = 8;

export type Revision = "2025-11-25" | "2026-07-28";

export interface Recorded {
  url: string;
  headers: Record<string, string>;
  body: string;
  messages: unknown;
}

/** Gets a prompt through the SDK's client, and keeps the request that it sent and the messages that came back. */
export async function recordGet(
  url: string,
  headers: Record<string, string>,
  revision: Revision,
  spec: Spec,
): Promise<Recorded> {
  let sent: Omit<Recorded, "messages"> | undefined;
  const transport = new StreamableHTTPClientTransport(new URL(url), {
    requestInit: { headers },
    fetch(target, init) {
      if (typeof init?.body === "string")
        sent = { url, headers: Object.fromEntries(new Headers(init.headers)), body: init.body };
      return fetch(target, init);
    },
  });
  const client = new Client(
    { name: "bench", version: "1.0.0" },
    revision === "2026-07-28" ? { versionNegotiation: { mode: "auto" } } : {},
  );
  await client.connect(transport);
  const { messages } = await client.getPrompt(wireCall(spec));
  await client.close();
  assert.ok(sent);
  assert.equal(sent.headers["mcp-protocol-version"], revision);
  return { ...sent, messages };
}

/** Replays the request for `duration` milliseconds. Any answer without the messages ends the run. */
export async function requestsPerSecond({ url, headers, body }: Recorded, duration: number): Promise<number> {
  const agent = new Agent({ keepAlive: true });
  const start = performance.now();
  let answered = 0;
  async function connection(): Promise<void> {
    for (; performance.now() - start < duration; answered++) {
      const response = await new Promise<IncomingMessage>((resolve, reject) =>
        request(url, { method: "POST", headers, agent }, resolve).on("error", reject).end(body),
      );
      assert.match(await text(response), /"messages":\[\{/);
    }
  }
  await Promise.all(Array.from({ length: CONNECTIONS }, connection));
  agent.destroy();
  return (answered * 1000) / (performance.now() - start);
}
