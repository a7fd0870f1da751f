import { Writable } from "node:stream";
import { definePrompt, resourceLink } from "promptbars";
import { completer } from "promptbars/server";
import { describe, expect, test, vi } from "vitest";
import { complete, connectHttp, failureOf, kinds, textsOf } from "../mcp/clients.ts";
import { greeting } from "../mcp/library.js";
import { jsonHeaders, post, rpc, serve } from "./serving.ts";

/** A server in which the part named by `where` misbehaves as `how` says. */
async function faultyServer(limits) {
  const hung = [];
  const faults = {
    throws: () => {
      throw Object.assign(new Error("internal detail"), { code: -32602, data: "internal detail" });
    },
    rejects: () => Promise.reject(undefined),
    hangs: (signal) => new Promise(() => hung.push(signal)),
    "returns nothing": () => undefined,
  };
  const prompt = definePrompt("faulty", {
    arguments: [{ name: "where" }, { name: "how" }],
    handler: ({ where, how }, { signal }) =>
      where === "handler" ? faults[how](signal) : [{ role: "user", content: resourceLink(`fault:${how}`) }],
  });
  const serving = await serve({
    prompts: [greeting, prompt],
    limits,
    resolvers: { fault: (uri, { signal }) => faults[uri.slice("fault:".length)](signal) },
    completers: [completer(prompt, "how", (how, _, { signal }) => faults[how](signal))],
    middleware: [
      ({ args, signal }, next) => (args.where === "middleware" ? faults[args.how](signal) : next()),
    ],
  });
  return { ...serving, hung, hows: Object.keys(faults) };
}

describe.each(Object.keys(kinds))("%s", (kind) => {
  test.each(["handler", "resolver", "completer", "middleware"])(
    "a faulty %s harms only its own request",
    async (where) => {
      const { url, hung, hows, logs } = await faultyServer({ timeoutMs: 300 });
      const client = await connectHttp(kind, url);
      const failures = hows.map((how) =>
        failureOf(
          where === "completer"
            ? complete(client, "faulty", "how", how)
            : client.getPrompt({ name: "faulty", arguments: { where, how } }),
        ),
      );
      expect(textsOf(await client.getPrompt({ name: "greeting" }))).toEqual(["Hello."]);
      for (const failure of await Promise.all(failures)) {
        expect(failure.code).toBe(-32603);
        expect(JSON.stringify([failure.message, failure.data])).not.toContain("internal detail");
      }
      expect(hung.map(({ aborted }) => aborted)).toEqual([true]);
      expect(logs).toHaveLength(hows.length);
      expect(logs.join()).toContain("internal detail");
      expect(textsOf(await client.getPrompt({ name: "greeting" }))).toEqual(["Hello."]);
    },
  );
});

const hanging = rpc("prompts/get", { name: "faulty", arguments: { where: "resolver", how: "hangs" } });

test("a resolver is cancelled when its caller leaves", async () => {
  const { url, hung, logs } = await faultyServer({ resolverTimeoutMs: 600_000, timeoutMs: 600_000 });
  const caller = new AbortController();
  const call = fetch(url, {
    method: "POST",
    headers: jsonHeaders,
    body: JSON.stringify(hanging),
    signal: caller.signal,
  });
  await vi.waitFor(() => expect(hung).toHaveLength(1), 10_000);
  caller.abort();
  await expect(call).rejects.toThrow("aborted");
  await vi.waitFor(() => expect(hung[0].aborted).toBe(true), 10_000);
  expect(logs).toEqual([]);
});

test("closing answers what is under way, and ends open streams", async () => {
  const { url, hung, close, server } = await faultyServer({ resolverTimeoutMs: 300 });
  const stream = await fetch(url, {
    headers: { accept: "text/event-stream", "mcp-protocol-version": "2025-11-25" },
  });
  const call = post(url, hanging);
  await vi.waitFor(() => expect(hung).toHaveLength(1), 10_000);
  await close();
  expect((await call).body.error.message).toBe("A fault: resource took more than 300 ms.");
  expect(await stream.text()).toBe(": open\n\n");
  await expect(post(url)).rejects.toThrow("ECONNREFUSED");

  const health = () => server.fetch(new Request("http://localhost/health"));
  expect((await health()).status).toBe(200);
  await server.close();
  expect((await health()).status).toBe(503);
});

test("an audit stream that fails is logged once, and ends neither the call nor the process", async () => {
  const audit = new Writable({ write: (_, __, done) => done(new Error("The disk is full.")) });
  const { url, logs } = await serve({ audit });
  for (let call = 0; call < 2; call++)
    expect((await post(url, rpc("prompts/get", { name: "greeting" }))).body).toHaveProperty("result");
  expect(logs).toEqual(["promptbars: Could not write to the audit log: Error: The disk is full."]);
});
