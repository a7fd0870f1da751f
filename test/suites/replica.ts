import { runServer } from "promptbars/server";
import { library } from "../mcp/library.js";
import { createClient, Redis } from "./tools/index.js";

const { REDIS_URL: url, REDIS_CLIENT: client } = process.env;

function createIdleClient() {
  const redis = client === "ioredis" ? new Redis(url, { lazyConnect: true }) : createClient({ url });
  // promptbars reports an outage once. Without a listener, `redis` would end the process.
  redis.on("error", () => {});
  // Neither client is told to connect, so the first request has to.
  return redis;
}

void runServer({ prompts: library, config: () => ({ rateLimit: { redis: createIdleClient() } }) });
