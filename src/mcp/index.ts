export * from "./extensions.js";
export { type AnyMcpServer, type AuthInfo, type RegisterOptions, registerPrompts } from "./register.js";
