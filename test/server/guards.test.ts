import { once } from "node:events";
import { createServer } from "node:http";
import { exportJWK, generateKeyPair, SignJWT, UnsecuredJWT } from "jose";
import { defineServer } from "promptbars/server";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { complete, connectHttp, failureOf, kinds, textsOf } from "../mcp/clients.ts";
import { greeting } from "../mcp/library.js";
import { jsonHeaders, namesOf, post, rpc, serve } from "./serving.ts";

const statusWith = async (url, headers) => (await post(url, undefined, headers)).status;
const bearer = (token) => ({ authorization: `Bearer ${token}` });

/** Through the fetch handler, so no socket is opened. */
function handlerOf(options) {
  const server = defineServer({ prompts: [greeting], ...options });
  onTestFinished(server.close);
  return async ({ url = "http://localhost/mcp", address, headers, body = rpc("ping") } = {}) => {
    const init = { method: "POST", headers: { ...jsonHeaders, ...headers }, body: JSON.stringify(body) };
    return (await server.fetch(new Request(url, init), { address })).status;
  };
}

describe("Host and Origin", () => {
  test("only loopback is answered by default", async () => {
    const { url } = await serve();
    expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/mcp$/);
    expect(await statusWith(url, { host: "localhost:1", origin: "http://localhost:5173" })).toBe(200);
    expect(await statusWith(url, { host: "rebound.example" })).toBe(403);
    expect(await statusWith(url, { origin: "https://page.example" })).toBe(403);
    expect(await statusWith(url, { origin: "null" })).toBe(403);
    expect(await handlerOf({})({ url: "https://prompts.example/mcp" })).toBe(403);
    expect(await handlerOf({})({ address: "203.0.113.9" })).toBe(403);
  });

  test("named hosts and origins are answered, and only those origins may read the answer", async () => {
    const origin = "https://app.example";
    const { url } = await serve({
      public: true,
      allowedHosts: ["prompts.example"],
      allowedOrigins: [origin],
    });
    const named = await post(url, undefined, { host: "prompts.example", origin });
    expect([named.status, named.headers["access-control-allow-origin"]]).toEqual([200, origin]);
    const preflight = await fetch(url, { method: "OPTIONS", headers: { origin } });
    expect([preflight.status, preflight.headers.get("access-control-allow-origin")]).toEqual([204, origin]);
    expect((await post(url, undefined, { origin: "http://localhost:1" })).headers).not.toHaveProperty(
      "access-control-allow-origin",
    );
    expect(await statusWith(url, { host: "other.example" })).toBe(403);
    expect(await statusWith(url, { origin: "http://app.example" })).toBe(403);
  });

  test("a public handler answers any host, under any prefix, but no foreign page", async () => {
    const call = handlerOf({ public: true });
    expect(await call({ url: "https://prompts.example/api/mcp", address: "203.0.113.9" })).toBe(200);
    expect(await call({ url: "https://prompts.example/other" })).toBe(404);
    expect(await call({ headers: { origin: "https://page.example" } })).toBe(403);
  });

  test.each([[{}, "0.0.0.0"], [{}, "::"], [{ allowedHosts: ["prompts.example"] }], [{ proxy: {} }]])(
    "a server that others could reach must say who may use it (%#)",
    async (options, host) => {
      await expect(defineServer({ prompts: [], ...options }).listen({ port: 0, host })).rejects.toThrow(
        "--public",
      );
    },
  );
});

test.each([
  [{ middlewares: [] }, '"middlewares" is not a setting. Did you mean "middleware"?'],
  [{ token: "s3cret" }, '"token" is not a setting'],
  [{ rateLimit: 5 }, '"rateLimit" must be an object'],
  [{ audit: "audit.log" }, '"audit" must be an object'],
  [{ middleware: () => [] }, '"middleware" must be a list, each item a function'],
  [{ middleware: [false, () => []] }, '"middleware" must be a list, each item a function'],
  [{ rateLimit: { persecond: 1 } }, '"rateLimit.persecond" is not a setting. Did you mean "perSecond"?'],
  [{ rateLimit: null }, '"rateLimit" must be an object'],
  [{ auth: null }, '"auth" must be an object'],
  [{ auth: { token: "s3cret", scope: ["hr"] } }, '"auth.scope" is not a setting'],
  [{ proxy: { hop: 2 }, public: true }, '"proxy.hop" is not a setting'],
  [{ auth: { token: "s3cret", scopes: "hr-read" } }, '"auth.scopes" must be a list, each item a string'],
])("a slip in the settings stops the server rather than dropping a guard (%#)", async (options, message) => {
  await expect(async () => defineServer({ prompts: [], ...options }).listen({ port: 0 })).rejects.toThrow(
    message,
  );
});

describe("a static token", () => {
  test("is required, whole", async () => {
    const { url } = await serve({ auth: { token: "s3cret" } });
    expect(await statusWith(url, bearer("s3cret"))).toBe(200);
    for (const guess of ["s3cre", "s3crets3cret", "S3CRET", ""])
      expect(await statusWith(url, bearer(guess))).toBe(401);
    const { status, headers } = await post(url);
    expect([status, headers["www-authenticate"]]).toEqual([401, 'Bearer realm="mcp"']);
    expect((await fetch(url, { headers: { accept: "text/event-stream" } })).status).toBe(401);
    expect(await (await fetch(new URL("/health", url))).json()).toEqual({ status: "ok" });
  });

  test("that is unset stops the server rather than opening it", async () => {
    for (const token of [undefined, ""])
      await expect(serve({ auth: { token } })).rejects.toThrow("token must be set");
  });
});

describe("JWTs", async () => {
  const issuer = "https://login.example";
  const audience = "https://prompts.example/mcp";
  const [ours, theirs] = await Promise.all([generateKeyPair("ES256"), generateKeyPair("ES256")]);
  const jwks = { keys: [await exportJWK(ours.publicKey)] };
  const claims = { iss: issuer, aud: audience, sub: "ada", exp: Date.now() / 1000 + 3600 };
  const sign = (changes, { privateKey } = ours) =>
    new SignJWT({ ...claims, ...changes }).setProtectedHeader({ alg: "ES256" }).sign(privateKey);

  test("need the right key, issuer and audience, and an expiry that is still ahead", async () => {
    const { url } = await serve({ auth: { jwks, issuer, audience } });
    expect(await statusWith(url, bearer(await sign()))).toBe(200);
    const bad = [
      await sign({}, theirs),
      await sign({ iss: "https://other.example" }),
      await sign({ aud: "https://other.example/mcp" }),
      await sign({ exp: 1 }),
      await sign({ exp: undefined }),
      new UnsecuredJWT(claims).encode(),
      await new SignJWT(claims).setProtectedHeader({ alg: "HS256" }).sign(new Uint8Array(32)),
      "a.b.c",
    ];
    for (const token of bad) expect(await statusWith(url, bearer(token))).toBe(401);
    await expect(serve({ auth: { jwks, issuer } })).rejects.toThrow("all of jwks, issuer and audience");
  });

  test("a refusal points to the protected-resource metadata", async () => {
    const { url } = await serve({ auth: { jwks, issuer, audience } });
    const path = "/.well-known/oauth-protected-resource/mcp";
    expect((await post(url)).headers["www-authenticate"]).toContain(
      `resource_metadata="https://prompts.example${path}"`,
    );
    const metadata = await (await fetch(new URL(path, url))).json();
    expect(metadata).toMatchObject({ resource: audience, authorization_servers: [issuer] });
  });

  test("a key set is fetched, and while it cannot be, nobody gets in", async () => {
    let isUp = false;
    const keyServer = createServer((_, response) =>
      response.writeHead(isUp ? 200 : 500).end(JSON.stringify(jwks)),
    );
    await once(keyServer.listen(0, "127.0.0.1"), "listening");
    onTestFinished(() => void keyServer.close());
    const { url, logs } = await serve({
      auth: { jwks: `http://127.0.0.1:${keyServer.address().port}`, issuer, audience },
    });
    expect(await statusWith(url, bearer(await sign()))).toBe(503);
    expect(logs).toEqual([expect.stringContaining("Could not check a token")]);
    isUp = true;
    expect(await statusWith(url, bearer(await sign()))).toBe(200);
  });

  test("each subject has a rate limit of its own", async () => {
    freezeClock();
    const call = handlerOf({ auth: { jwks, issuer, audience }, rateLimit: { perSecond: 1 } });
    const as = async (sub, address) => call({ address, headers: bearer(await sign({ sub })) });
    expect([await as("ada", "::1"), await as("bob", "::1"), await as("ada", "127.0.0.1")]).toEqual([
      200, 200, 429,
    ]);
  });

  test.each(Object.keys(kinds))("scopes decide what %s lists, completes and renders", async (kind) => {
    const { url } = await serve({ auth: { jwks, issuer, audience } });
    const holder = await connectHttp(kind, url, { headers: bearer(await sign({ scope: "hr finance" })) });
    expect(namesOf(await holder.listPrompts())).toContain("payroll");
    expect(await complete(holder, "payroll", "month", "j")).toEqual(["june"]);
    expect(textsOf(await holder.getPrompt({ name: "payroll" }))).toEqual(["Salaries."]);

    const partial = await connectHttp(kind, url, { headers: bearer(await sign({ scp: ["hr", "all"] })) });
    const withoutAuth = await connectHttp(kind, (await serve()).url);
    for (const client of [partial, withoutAuth]) {
      expect(namesOf(await client.listPrompts())).not.toContain("payroll");
      for (const call of [
        () => complete(client, "payroll", "month", ""),
        () => client.getPrompt({ name: "payroll" }),
      ])
        expect(await failureOf(call())).toMatchObject({
          code: -32602,
          message: expect.stringContaining("Unknown prompt"),
        });
    }
  });
});

/** Holds the limiter's one-second window open, however slow the machine. */
function freezeClock() {
  vi.useFakeTimers({ toFake: ["Date", "setTimeout", "clearTimeout"] });
  onTestFinished(() => void vi.useRealTimers());
}

describe("the rate limit", () => {
  test("is on by default, says when to retry, and lets the caller back in", async () => {
    const { url } = await serve();
    freezeClock();
    for (let count = 0; count < 100; count++) expect(await statusWith(url)).toBe(200);
    const { status, headers } = await post(url, undefined, { "x-forwarded-for": "203.0.113.9" });
    expect([status, headers["retry-after"]]).toEqual([429, "1"]);
    vi.advanceTimersByTime(1001);
    expect(await statusWith(url)).toBe(200);
  });

  test("counts each message of a batch, and each guess at a token", async () => {
    freezeClock();
    const rateLimit = { perSecond: 2 };
    expect(await handlerOf({ rateLimit })({ body: [1, 2].map((id) => rpc("ping", {}, id)) })).toBe(200);
    expect(await handlerOf({ rateLimit })({ body: [1, 2, 3].map((id) => rpc("ping", {}, id)) })).toBe(429);
    const call = handlerOf({ rateLimit, auth: { token: "right" } });
    const guess = (token) => call({ headers: bearer(token) });
    expect([await guess("a"), await guess("b"), await guess("c"), await guess("right")]).toEqual([
      401, 401, 429, 429,
    ]);
  });

  test("behind a declared proxy, goes by the address that the proxy saw", async () => {
    freezeClock();
    const call = handlerOf({ public: true, proxy: { hops: 2 }, rateLimit: { perSecond: 1 } });
    const from = (chain) =>
      call({ address: "10.0.0.1", headers: { "x-forwarded-for": `${chain}, 10.0.0.2` } });
    expect([await from("203.0.113.1"), await from("203.0.113.2")]).toEqual([200, 200]);
    expect([await from("forged, 203.0.113.1"), await from("203.0.113.2:4711")]).toEqual([429, 429]);
    expect([
      await from("2001:db8::1"),
      await from("2001:DB8:0:0:a::2"),
      await from("2001:db8:0:1::1"),
    ]).toEqual([200, 429, 200]);
  });
});

describe("limits", () => {
  const translate = (url, 원문) => post(url, rpc("prompts/get", { name: "번역", arguments: { 원문 } }));

  test("a 1 MB argument arrives whole, even if every byte is escaped", async () => {
    const { url } = await serve();
    const text = "\u0001".repeat(1_000_000);
    expect((await translate(url, text)).body.result.messages[0].content.text === `옮기기: ${text}`).toBe(
      true,
    );
  });

  test("a 50 MB body is refused before it is sent", async () => {
    const { url } = await serve();
    expect((await post(url, "{", { "content-length": 50_000_000 })).status).toBe(413);
    expect(await handlerOf({ limits: { bodyBytes: 20 } })()).toBe(413);
  });

  test("an argument and a result are counted in bytes", async () => {
    const { url } = await serve({ limits: { argumentBytes: 9, resultBytes: 19 } });
    expect((await translate(url, "눈눈")).body.result.messages).toHaveLength(1);
    expect((await translate(url, "눈눈눈")).body.error.message).toBe(
      "The result is larger than the limit of 19 bytes.",
    );
    expect((await translate(url, "눈눈눈a")).body.error).toEqual({
      code: -32602,
      message: 'Argument "원문" is larger than the limit of 9 bytes.',
    });
  });

  test("a body that is not JSON is refused", async () => {
    const { url } = await serve();
    expect(await post(url, "{")).toMatchObject({ status: 400, body: { error: { code: -32700 } } });
    for (const body of ["null", "[]", "7", "{}"]) expect((await post(url, body)).status).toBe(400);
    expect(await statusWith(url, { "content-type": "text/plain" })).toBe(415);
  });
});
