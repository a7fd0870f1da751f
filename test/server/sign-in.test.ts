// The whole OAuth sign-in, by the official clients, against an issuer on loopback that grants only what is asked for.
import { once } from "node:events";
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { exportJWK, generateKeyPair, SignJWT } from "jose";
import { defineServer } from "promptbars/server";
import { expect, onTestFinished, test } from "vitest";
import { connect, kinds, textsOf } from "../mcp/clients.ts";
import { greeting, payroll } from "../mcp/library.js";
import { namesOf, post, serve } from "./serving.ts";

const { publicKey, privateKey } = await generateKeyPair("ES256");
const jwks = { keys: [await exportJWK(publicKey)] };
const audience = "api://prompts";
const sign = (claims) =>
  new SignJWT({ aud: audience, sub: "ada", ...claims })
    .setProtectedHeader({ alg: "ES256" })
    .setExpirationTime("1h")
    .sign(privateKey);

async function startIssuer() {
  const asked = [];
  const server = createServer(async (request, response) => {
    const { pathname, searchParams } = new URL(request.url, issuer);
    const body = await text(request);
    const routes = {
      "/.well-known/oauth-authorization-server": () => ({
        issuer,
        authorization_endpoint: `${issuer}/authorize`,
        token_endpoint: `${issuer}/token`,
        registration_endpoint: `${issuer}/register`,
        response_types_supported: ["code"],
        code_challenge_methods_supported: ["S256"],
      }),
      "/keys": () => jwks,
      "/register": () => ({ ...JSON.parse(body), client_id: "app" }),
      "/authorize": () => ({ code: String(asked.push(Object.fromEntries(searchParams)) - 1) }),
      "/token": async () => ({
        token_type: "Bearer",
        access_token: await sign({ iss: issuer, scope: asked[new URLSearchParams(body).get("code")].scope }),
      }),
    };
    const answer = await routes[pathname]?.();
    response
      .writeHead(answer ? 200 : 404, { "content-type": "application/json" })
      .end(JSON.stringify(answer));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  const issuer = `http://127.0.0.1:${server.address().port}`;
  return { asked, auth: { issuer, audience, jwks: `${issuer}/keys` } };
}

/** Connects as an app does: it is refused, sends the user to the issuer, and comes back with the code. */
async function signIn(kind, url, send = fetch) {
  const saved = {};
  const authProvider = {
    redirectUrl: "http://127.0.0.1/callback",
    clientMetadata: { redirect_uris: ["http://127.0.0.1/callback"] },
    clientInformation: () => saved.client,
    saveClientInformation: (client) => void (saved.client = client),
    tokens: () => saved.tokens,
    saveTokens: (tokens) => void (saved.tokens = tokens),
    codeVerifier: () => saved.verifier,
    saveCodeVerifier: (verifier) => void (saved.verifier = verifier),
    discoveryState: () => saved.discovery,
    saveDiscoveryState: (state) => void (saved.discovery = state),
    redirectToAuthorization: async (page) => void (saved.code = (await (await fetch(page)).json()).code),
  };
  const transport = () => new kinds[kind].Http(new URL(url), { authProvider, fetch: send });
  const first = transport();
  await expect(connect(kind, first)).rejects.toThrow(/Unauthorized/);
  await first.finishAuth(saved.code);
  return connect(kind, transport());
}

test.each(Object.keys(kinds))("%s signs in with the scopes that the prompts need", async (kind) => {
  const { auth, asked } = await startIssuer();
  const { url } = await serve({ auth: { ...auth, scopes: ["prompts"] } });
  const client = await signIn(kind, url);
  expect(asked).toMatchObject([{ scope: "prompts hr finance", resource: url }]);
  expect(textsOf(await client.getPrompt({ name: "payroll" }))).toEqual(["Salaries."]);
});

test.each([
  ["keeps the Host and is not declared", {}, { host: "prompts.example" }],
  [
    "names the host and scheme",
    { proxy: {} },
    { "x-forwarded-host": "prompts.example", "x-forwarded-proto": "https" },
  ],
  ["says nothing", { resource: "https://prompts.example/mcp" }, {}],
])("a client signs in through a TLS proxy that %s", async (_, { proxy, resource }, added) => {
  const { auth, asked } = await startIssuer();
  const server = defineServer({ prompts: [greeting, payroll], auth: { ...auth, resource }, proxy });
  onTestFinished(server.close);
  // The proxy is this function, so the public name is never looked up.
  const throughProxy = (to, init) => {
    const { hostname, pathname } = new URL(to);
    if (hostname === "127.0.0.1") return fetch(to, init);
    const headers = { ...Object.fromEntries(new Headers(init?.headers)), ...added };
    return server.fetch(
      new Request(`http://${added.host ?? "127.0.0.1:3000"}${pathname}`, { ...init, headers }),
    );
  };
  const client = await signIn("sdk 1", "https://prompts.example/mcp", throughProxy);
  expect(asked).toMatchObject([{ resource: "https://prompts.example/mcp" }]);
  expect(namesOf(await client.listPrompts())).toEqual(["greeting", "payroll"]);
});

const auth = { jwks, issuer: "https://login.example", audience };
const postWith = async (url, claims) =>
  post(url, undefined, { authorization: `Bearer ${await sign({ iss: auth.issuer, ...claims })}` });

test("every token must hold auth.scopes", async () => {
  const { url } = await serve({ auth: { ...auth, scopes: ["prompts"] } });
  const { status, headers } = await postWith(url, { scope: "hr finance" });
  expect(status).toBe(403);
  expect(headers["www-authenticate"]).toMatch(/error="insufficient_scope".*scope="prompts hr finance"/);
  expect((await postWith(url, { scp: "prompts" })).status).toBe(200);
});

test("roles count as scopes, each as a whole", async () => {
  const { url } = await serve({ auth });
  const seen = async (claims) => namesOf((await postWith(url, claims)).body.result);
  expect(await seen({ roles: ["hr", "finance"] })).toContain("payroll");
  expect(await seen({ roles: ["hr"], scp: "finance" })).toContain("payroll");
  expect(await seen({ roles: ["hr finance"] })).not.toContain("payroll");
});

test("the advertised scopes follow the library, unless signInScopes names others", async () => {
  const supported = async (url) =>
    (await (await fetch(new URL("/.well-known/oauth-protected-resource/mcp", url))).json()).scopes_supported;
  const { url, server } = await serve({ auth });
  expect(await supported(url)).toEqual(["hr", "finance"]);
  server.setPrompts([greeting]);
  expect(await supported(url)).toBeUndefined();
  const signInScopes = ["api://prompts/.default"];
  expect(await supported((await serve({ auth: { ...auth, signInScopes } })).url)).toEqual(signInScopes);
});

test("a token beside the settings for JWTs stops the server", async () => {
  await expect(serve({ auth: { ...auth, token: "s3cret" } })).rejects.toThrow("either a token, or jwks");
  await expect(serve({ auth: { token: "s3cret", issuer: auth.issuer } })).rejects.toThrow("either a token");
});
