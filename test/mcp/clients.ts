// Real clients of both SDK generations, on either era of the protocol.
import * as second from "@modelcontextprotocol/client";
import { StdioClientTransport as SecondStdio } from "@modelcontextprotocol/client/stdio";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";
import { ElicitRequestSchema, PromptListChangedNotificationSchema } from "@modelcontextprotocol/sdk/types.js";
import { onTestFinished } from "vitest";

const info = { name: "test", version: "1.0.0" };

const first = {
  Http: StreamableHTTPClientTransport,
  Stdio: StdioClientTransport,
  make: (capabilities) => new Client(info, { capabilities }),
  elicit: ElicitRequestSchema,
  changed: PromptListChangedNotificationSchema,
};

const successor = (mode) => ({
  Http: second.StreamableHTTPClientTransport,
  Stdio: SecondStdio,
  make: (capabilities) => new second.Client(info, { capabilities, versionNegotiation: { mode } }),
  elicit: "elicitation/create",
  changed: "notifications/prompts/list_changed",
});

export const kinds = {
  "sdk 1": first,
  "client 2, 2025": successor("legacy"),
  "client 2, 2026": successor("auto"),
};
export const MODERN = "client 2, 2026";

/** `onForm` makes it a client that can show forms. It is closed when the test ends. */
export async function connect(kind, transport, { onForm, onChange } = {}) {
  const { make, elicit, changed } = kinds[kind];
  const client = make(onForm ? { elicitation: {} } : {});
  if (onForm) client.setRequestHandler(elicit, ({ params }) => onForm(params));
  if (onChange) client.setNotificationHandler(changed, onChange);
  await client.connect(transport);
  onTestFinished(() => client.close());
  if (onChange && kind === MODERN) await client.listen({ promptsListChanged: true });
  return client;
}

export function connectHttp(kind, url, { headers, ...options } = {}) {
  return connect(kind, new kinds[kind].Http(new URL(url), { requestInit: { headers } }), options);
}

export const textsOf = ({ messages }) => messages.map(({ content }) => content.text);

export const failureOf = (promise) =>
  promise.then(
    (result) => Promise.reject(new Error(`Expected a failure, got ${JSON.stringify(result)}`)),
    (error) => error,
  );

export async function complete(client, name, argument, value, others) {
  const request = { ref: { type: "ref/prompt", name }, argument: { name: argument, value } };
  return (await client.complete({ ...request, context: { arguments: others } })).completion.values;
}
