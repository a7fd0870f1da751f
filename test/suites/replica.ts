import { runServer } from "promptbars/server";
import { library } from "../mcp/library.ts";
import { createClient, Redis } from "./tools/index.js";

const { REDIS_URL: url, REDIS_CLIENT: client } = process.env;

async function connect() {
  const redis = client === "ioredis" ? new Redis(url, { lazyConnect: true }) : createClient({ url });
  // promptbars reports an outage once. Without a listener, `redis` would end the process.
  redis.on("error", () => {});
  await redis.connect();
  return redis;
}

void runServer({ prompts: library, config: async () => ({ rateLimit: { redis: await connect() } }) });
