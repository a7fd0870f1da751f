import { request } from "node:http";
import { text } from "node:stream/consumers";
import { defineServer } from "promptbars/server";
import { onTestFinished } from "vitest";
import { library, payroll } from "../mcp/library.js";

/** A server on a free loopback port, until the test ends. */
export async function serve(options = {}) {
  const logs = [];
  const server = defineServer({ prompts: [...library, payroll], log: (line) => logs.push(line), ...options });
  onTestFinished(server.close);
  return { server, logs, ...(await server.listen({ port: 0 })) };
}

export const jsonHeaders = {
  "content-type": "application/json",
  accept: "application/json, text/event-stream",
};

export const rpc = (method, params, id = 1) => ({ jsonrpc: "2.0", id, method, params });

/** Unlike `fetch`, this sends any Host header. */
export function post(url, body = rpc("prompts/list"), headers = {}) {
  return new Promise((resolve, reject) => {
    request(url, { method: "POST", headers: { ...jsonHeaders, ...headers }, agent: false }, (response) => {
      const answer = (json) =>
        resolve({ status: response.statusCode, headers: response.headers, body: JSON.parse(json) });
      text(response).then(answer).catch(reject);
    })
      .on("error", reject)
      .end(typeof body === "string" ? body : JSON.stringify(body));
  });
}

export const namesOf = ({ prompts }) => prompts.map(({ name }) => name);
