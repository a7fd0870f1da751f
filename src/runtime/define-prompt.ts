import { type Argument, type InputSchema, inputSchemaOf } from "./argument.js";
import { PromptArgumentError } from "./errors.js";
import type { CallerArguments, InferredArguments } from "./infer.js";
import { hasContent, type Message, withHistory } from "./messages.js";
import type {
  AnyPrompt,
  HandlerContext,
  HandlerResult,
  NoArguments,
  Prompt,
  PromptInfo,
  Rendered,
  RenderOptions,
} from "./prompt.js";
import { type ArgumentReader, argumentReader } from "./read-arguments.js";
import { isList } from "./schema.js";

/** An inferred literal is not checked for excess keys, so `requierd` would pass. */
type StrayKeys<Entry> = Entry extends unknown ? Exclude<keyof Entry, keyof Argument> : never;

export interface PromptOptions<List extends readonly Argument[], Args, Result, Metadata> extends PromptInfo {
  arguments?: [StrayKeys<List[number]>] extends [never]
    ? List
    : List & { unknownKey: StrayKeys<List[number]> };
  /** Hands undeclared keys to the handler too. By default they are dropped. */
  additionalArguments?: boolean;
  metadata?: Metadata;
  handler(this: void, args: Args, context: HandlerContext): Result;
}

type Options = PromptOptions<readonly Argument[], Record<string, unknown>, HandlerResult, unknown>;

type DefaultArguments<List extends readonly Argument[]> = List extends readonly []
  ? NoArguments
  : InferredArguments<List>;

const noContext: HandlerContext = { history: [], signal: undefined };

/**
 * Defines a prompt. The handler's arguments are typed from `arguments`, and checked on every call.
 *
 * @example
 * const greet = definePrompt("greet", {
 *   arguments: [{ name: "who", required: true }],
 *   handler: ({ who }) => [{ role: "user", content: `Say hello to ${who}.` }],
 * });
 * greet.render({ who: "Ada" });
 */
export function definePrompt<
  Result extends HandlerResult,
  const List extends readonly Argument[] = [],
  Args = DefaultArguments<List>,
  const Metadata = NoArguments,
>(
  name: string,
  options: PromptOptions<List, Args, Result, Metadata>,
): Prompt<CallerArguments<Args>, Rendered<Result>, Metadata>;
export function definePrompt<
  Result extends HandlerResult,
  const List extends readonly Argument[] = [],
  Args = DefaultArguments<List>,
  const Metadata = NoArguments,
>(
  options: { name: string } & PromptOptions<List, Args, Result, Metadata>,
): Prompt<CallerArguments<Args>, Rendered<Result>, Metadata>;
export function definePrompt(first: string | (Options & { name: string }), second?: Options): AnyPrompt {
  const [name, options] = typeof first === "string" ? [first, second] : [first.name, first];
  if (!name || typeof options?.handler !== "function")
    throw new TypeError("definePrompt needs a name and a handler.");
  const { handler, arguments: list = [], additionalArguments } = options;
  // Built on first use, so that defining thousands of prompts costs next to nothing.
  let readArguments: ArgumentReader | undefined;
  let inputSchema: InputSchema | undefined;

  function finish(returned: readonly Message[], unplaced: readonly Message[] | undefined): Message[] {
    let messages = returned.every(hasContent) ? returned.slice() : returned.filter(hasContent);
    if (unplaced) messages = withHistory(messages, unplaced.filter(hasContent));
    if (messages.length > 0) return messages;
    throw new PromptArgumentError(name, [{ path: "", message: "these arguments leave no message to send" }]);
  }

  function render(args: unknown, given?: RenderOptions): Message[] | Promise<Message[]> {
    readArguments ??= argumentReader(name, list, additionalArguments);
    let unplaced = given?.history;
    const context: HandlerContext = given
      ? {
          signal: given.signal,
          get history() {
            unplaced = undefined;
            return given.history ?? [];
          },
        }
      : noContext;
    const result = handler(readArguments(args), context);
    return isList(result)
      ? finish(result, unplaced)
      : Promise.resolve(result).then((messages) => finish(messages, unplaced));
  }

  return {
    name,
    title: options.title,
    description: options.description,
    version: options.version,
    icons: options.icons,
    scopes: options.scopes,
    arguments: list,
    get inputSchema() {
      return (inputSchema ??= inputSchemaOf(list, additionalArguments));
    },
    outputSchema: options.outputSchema,
    metadata: options.metadata ?? {},
    // Callers of an async prompt expect a rejection, not a throw, for bad arguments too.
    render:
      handler.constructor.name === "AsyncFunction" ? async (args, given) => render(args, given) : render,
  };
}
