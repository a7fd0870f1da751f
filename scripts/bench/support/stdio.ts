// Speaks JSON lines itself, because an SDK client's checks of a long list would be timed as the server's.
import assert from "node:assert/strict";
import { on } from "node:events";
import { createInterface } from "node:readline";
import { type Spec, wireCall } from "../library/model.js";
import { type Command, type Running, start } from "./processes.js";

interface Results {
  initialize: object;
  "prompts/list": { prompts: { name: string; arguments?: { name: string; required?: boolean }[] }[] };
  "prompts/get": { messages: { content: { text: string } }[] };
  "completion/complete": { completion: { values: string[] } };
}

export interface Session extends Running {
  request<Method extends keyof Results>(method: Method, params: object): Promise<Results[Method]>;
  listed: Results["prompts/list"]["prompts"];
  /** From the spawn to the answer to the first `prompts/list`. */
  startMs: number;
}

export async function openSession(command: Command): Promise<Session> {
  const spawned = performance.now();
  const server = start(command);
  const lines = on(createInterface({ input: server.child.stdout }), "line");
  server.ended.catch((error: unknown) => lines.throw?.(error));
  const send = (message: object): boolean =>
    server.child.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  let id = 0;

  async function request<Method extends keyof Results>(
    method: Method,
    params: object,
  ): Promise<Results[Method]> {
    send({ id: ++id, method, params });
    for (;;) {
      const { value }: IteratorResult<string[]> = await lines.next();
      const answer: { id?: number; method?: string; result?: Results[Method] } = JSON.parse(value[0]);
      if (answer.id === id && !answer.method)
        return answer.result ?? assert.fail(`${method} gave ${value[0]}`);
    }
  }

  await request("initialize", {
    protocolVersion: "2025-11-25",
    capabilities: {},
    clientInfo: { name: "bench", version: "1.0.0" },
  });
  send({ method: "notifications/initialized" });
  const { prompts } = await request("prompts/list", {});
  return { ...server, request, listed: prompts, startMs: performance.now() - spawned };
}

export async function timeStart(command: Command): Promise<number> {
  const session = await openSession(command);
  await session.stop();
  return session.startMs;
}

/** Fails unless the servers list the same prompts and arguments, and give the same text for the first 50. */
export async function checkAgreement(servers: readonly Command[], specs: readonly Spec[]): Promise<void> {
  let expected: object | undefined;
  for (const server of servers) {
    const session = await openSession(server);
    const listed = Object.fromEntries(
      session.listed.map(({ name, arguments: list = [] }) => [
        name,
        list.map(({ name, required }) => [name, required === true]),
      ]),
    );
    assert.equal(session.listed.length, specs.length);
    const texts = [];
    for (const spec of specs.slice(0, 50)) {
      const { messages } = await session.request("prompts/get", wireCall(spec));
      texts.push(messages.map(({ content }) => content.text).join("\n\n"));
    }
    await session.stop();
    assert.deepEqual({ listed, texts }, (expected ??= { listed, texts }));
  }
}
