import type { Writable } from "node:stream";
import type { JSONRPCMessage } from "@modelcontextprotocol/server";
import { StdioServerTransport } from "@modelcontextprotocol/server/stdio";

/** Less than the two seconds that clients wait before they send SIGTERM. */
const LAST_ANSWERS_MS = 1500;

/** The SDK's transport hangs up as soon as stdin ends. This one first answers what was asked, as `cat requests | …` needs. */
export class AnsweringStdioTransport extends StdioServerTransport {
  readonly #unanswered = new Set<unknown>();

  constructor(output: Writable, maxBufferSize: number) {
    const input = new (process.getBuiltinModule("node:stream").PassThrough)();
    super(process.stdin.pipe(input, { end: false }), output, { maxBufferSize });
    // A paused reader is a closed transport, and stdin must not keep the process alive after that.
    input.once("pause", () => process.stdin.unpipe(input));
    process.stdin.on("error", (error) => input.destroy(error));
    process.stdin.once("end", () => {
      // By then what was piped has been read.
      setImmediate(() => this.#closeIfDone());
      setTimeout(() => void this.close(), LAST_ANSWERS_MS).unref();
    });
  }

  override start(): Promise<void> {
    const { onmessage } = this;
    this.onmessage = (message) => {
      // A subscription is answered only when it ends.
      if ("id" in message && "method" in message && message.method !== "subscriptions/listen")
        this.#unanswered.add(message.id);
      onmessage?.(message);
    };
    return super.start();
  }

  override async send(message: JSONRPCMessage): Promise<void> {
    await super.send(message);
    if (!("method" in message) && this.#unanswered.delete(message.id) && process.stdin.readableEnded)
      this.#closeIfDone();
  }

  #closeIfDone(): void {
    if (this.#unanswered.size === 0) void this.close();
  }
}
