import { post, rpc } from "../server/serving.ts";
import { startProcess } from "../server/spawn.ts";
import { here } from "./setup.ts";

export const MB = 1_000_000;
export const HTTP = ["--http", "--port", "0", "--rate-limit", "1000000"];

/** Under a heap cap, so that a leak or a large buffer ends the process. */
export const startStressed = (flags, env) =>
  startProcess(
    ["--max-old-space-size=96", "--expose-gc", "--import", "tsx", here("stressed-server.ts"), ...flags],
    env,
  );

export const getPrompt = async (url, name, args) =>
  (await post(url, rpc("prompts/get", { name, arguments: args }))).body;

export const memoryOf = async (url) =>
  JSON.parse((await getPrompt(url, "memory")).result.messages[0].content.text);
