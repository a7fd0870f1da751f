import type { Message } from "../runtime/messages.js";
import { isRefusal } from "./failure.js";
import type { Middleware, PromptCall } from "./settings.js";

/** Runs the middleware around `innermost`, the first outermost. */
export function throughMiddleware(
  middleware: readonly Middleware[] | undefined,
  call: PromptCall,
  innermost: () => Promise<readonly Message[]>,
): Promise<readonly Message[]> {
  const from = async (index: number): Promise<readonly Message[]> => {
    const outer = middleware?.[index];
    return outer ? outer(call, () => from(index + 1)) : innermost();
  };
  return from(0);
}

/**
 * For a completion or a skill's file: gives what `work` does, and only if every middleware calls `next`. That then
 * rejects, because there are no messages to give: with an empty list, middleware that keeps results would later answer a
 * render with it.
 */
export async function ifMiddlewareAllows<Result extends object>(
  middleware: readonly Middleware[] | undefined,
  call: PromptCall,
  work: () => Result | Promise<Result>,
): Promise<Result | undefined> {
  let result: Result | undefined;
  try {
    await throughMiddleware(middleware, call, async () => {
      result ??= await work();
      throw new Error("This call has no messages.");
    });
  } catch (error) {
    if (result === undefined || isRefusal(error)) throw error;
  }
  return result;
}
