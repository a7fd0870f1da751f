import { Core } from "./core.js";
import type { HttpHandler } from "./http/handler.js";
import type { Listening, ListenOptions, PromptServer, ServerOptions, Serving } from "./options.js";
import { reserveStdout } from "./stdout.js";

/** Each transport is loaded when it is first used, so that stdio never waits for HTTP's code. */
export function createPromptServer(
  options: ServerOptions,
  serveOnHttp: (core: Core, address: ListenOptions) => Promise<Listening>,
): PromptServer {
  const core = new Core(options);
  const started: Promise<Pick<Serving, "close">>[] = [];
  let isClosed = false;
  let handler: Promise<HttpHandler> | undefined;

  function track<Started extends Pick<Serving, "close">>(starting: Promise<Started>): Promise<Started> {
    started.push(starting);
    return starting;
  }

  return {
    stdio() {
      const output = reserveStdout();
      return track(import("./stdio.js").then(({ serveOnStdio }) => serveOnStdio(core, output)));
    },
    listen: (address) => track(serveOnHttp(core, address)),
    async fetch(request, connection) {
      handler ??= track(import("./http/handler.js").then(({ createHttpHandler }) => createHttpHandler(core)));
      const ready = await handler;
      if (isClosed) void ready.close();
      return ready.fetch(request, connection);
    },
    setPrompts: (prompts) => core.setPrompts(prompts),
    async close() {
      isClosed = true;
      // Whoever started a transport has been told if it failed.
      await Promise.all(
        started.map((starting) =>
          starting.then(
            (serving) => serving.close(),
            () => {},
          ),
        ),
      );
    },
  };
}
