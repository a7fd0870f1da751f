// The suites stand outside this package so that they can import promptbars by name. This is their way in.
export { Redis } from "ioredis";
export { createClient } from "redis";
