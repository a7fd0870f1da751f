import type { Message } from "../runtime/messages.js";
import type { AnyPrompt } from "../runtime/prompt.js";
import { parseArguments, type WireArguments } from "./arguments.js";
import { writeAudit } from "./audit.js";
import type { CallContext } from "./caller.js";
import { type Completer, declaredCompletions, otherArguments } from "./completion.js";
import { withDeadline } from "./deadline.js";
import { CallFailure, isArgumentError, isRefusal, nameHint, type Outcome, quote } from "./failure.js";
import { growthLimit } from "./growth-limit.js";
import { asksForTemplate, failureNotice, forHost } from "./hosts/delivery.js";
import type { Host } from "./hosts/known-hosts.js";
import { renderTemplate } from "./hosts/template.js";
import { ServedPrompts } from "./served-prompts.js";
import { exceedsBytes, type Limits, limitsFrom, tooLarge } from "./limits.js";
import { resolveLinks } from "./links.js";
import { mergeMessages } from "./merge.js";
import { ifMiddlewareAllows, throughMiddleware } from "./middleware.js";
import { redact, traceOf } from "./redact.js";
import { checkBase64, checkMessages, type PromptResult, textsOf, toPromptResult } from "./result.js";
import { logTo, type PromptCall, type Prompts, type PromptSettings } from "./settings.js";
import { findArgument } from "./wire-value.js";

export interface PromptRequest extends CallContext {
  name: string;
  wire: WireArguments;
  /** Set where the client is one that needs its results in a form of its own. */
  host?: Host | undefined;
}

/** Answers for a library, whichever SDK and transport carry the request. It throws nothing but `CallFailure`. */
export class PromptService {
  library: ServedPrompts;
  readonly settings: PromptSettings;
  readonly limits: Limits;

  constructor(prompts: Prompts, settings: PromptSettings) {
    this.library = new ServedPrompts(prompts);
    this.settings = settings;
    this.limits = limitsFrom(settings.limits);
  }

  async get(request: PromptRequest, merge = this.settings.mergeMessages): Promise<PromptResult> {
    const { name, wire, caller, host } = request;
    const templateFor = asksForTemplate(host, wire) ? host : undefined;
    try {
      return await this.#audited(request, async (prompt) => {
        const messages = await this.#guard(prompt, request, `Prompt ${quote(name)}`, (signal) =>
          this.#render(
            { prompt, args: templateFor ? wire : parseArguments(prompt, wire), caller, signal },
            templateFor,
          ),
        );
        if (host) return toPromptResult(prompt, forHost(host, prompt, messages, templateFor !== undefined));
        return toPromptResult(prompt, merge ? mergeMessages(messages) : messages);
      });
    } catch (error) {
      if (templateFor && error instanceof CallFailure) return toPromptResult({}, failureNotice(error));
      throw error;
    }
  }

  /** Completes `argumentName`. The request's `wire` holds the other arguments. */
  async complete(request: PromptRequest, argumentName: string, typed: string): Promise<string[]> {
    const { name, wire, caller } = request;
    const prompt = this.library.require(name, caller);
    const argument = findArgument(prompt, argumentName);
    if (!argument) {
      const hint = nameHint(
        argumentName,
        prompt.arguments.map((known) => known.name),
      );
      throw new CallFailure(
        "invalid",
        `Prompt ${quote(name)} has no argument ${quote(argumentName)} (${hint}).`,
      );
    }
    if (argument.sensitive) return [];
    const completer = this.completerFor(name, argumentName);
    const { middleware } = this.settings;
    if (!completer && !middleware?.length) return declaredCompletions(argument, typed);
    const what = `Completing ${quote(argumentName)} of prompt ${quote(name)}`;
    return this.#guard(
      prompt,
      { ...request, wire: { ...wire, [argumentName]: typed } },
      what,
      async (signal) => {
        const args = otherArguments(prompt, argument, wire);
        const call = { prompt, args, caller, signal, completing: argumentName };
        const values = await ifMiddlewareAllows(middleware, call, async () =>
          completer
            ? (await completer.complete(typed, args, { caller, signal })).map(String)
            : declaredCompletions(argument, typed),
        );
        return values ?? [];
      },
    );
  }

  /** A skill's file holds its prompt's text, so middleware may refuse it, and the audit log has it. */
  async readSkillFile<File extends object>(
    { name, caller, signal }: CallContext & { name: string },
    skillFile: string,
    read: () => File,
  ): Promise<File> {
    const request = { name, wire: {}, caller, signal };
    const what = `Reading the skill of prompt ${quote(name)}`;
    return this.#audited({ ...request, skillFile }, async (prompt) => {
      const file = await this.#guard(prompt, request, what, (signal) =>
        ifMiddlewareAllows(this.settings.middleware, { prompt, args: {}, caller, signal, skillFile }, read),
      );
      if (file) return file;
      throw new CallFailure("refused", `${what} was refused.`);
    });
  }

  completerFor(prompt: string, argument: string): Completer | undefined {
    return this.settings.completers?.find((given) => given.prompt === prompt && given.argument === argument);
  }

  /** Finds the prompt for `work`, and writes how that ended to the audit log. */
  async #audited<Result>(
    { name, wire, caller, skillFile }: PromptRequest & { skillFile?: string },
    work: (prompt: AnyPrompt) => Promise<Result>,
  ): Promise<Result> {
    const { library } = this;
    const started = performance.now();
    let outcome: Outcome = "ok";
    try {
      return await work(library.require(name, caller));
    } catch (error) {
      outcome = error instanceof CallFailure ? error.outcome : "failed";
      throw error;
    } finally {
      const durationMs = performance.now() - started;
      writeAudit(this.settings, {
        name,
        prompt: library.get(name),
        wire,
        caller,
        skillFile,
        outcome,
        durationMs,
      });
    }
  }

  /** Runs the middleware around the handler and the resolvers, and checks what comes of it. */
  async #render(call: PromptCall, templateFor: Host | undefined): Promise<readonly Message[]> {
    const { middleware, resolvers } = this.settings;
    const { prompt, args, caller, signal } = call;
    const { limits } = this;
    const render = (values: unknown): Message[] | Promise<Message[]> =>
      prompt.render(values, { signal, checkSize: growthLimit(limits.resultBytes) });
    const messages = await throughMiddleware(middleware, call, async () => {
      const rendered = await (templateFor ? renderTemplate(templateFor, prompt, render) : render(args));
      return resolvers
        ? resolveLinks(checkMessages(rendered), { resolvers, limits, caller, signal })
        : rendered;
    });
    if (exceedsBytes(checkMessages(messages).flatMap(textsOf), limits.resultBytes))
      throw tooLarge("The result", limits.resultBytes);
    checkBase64(messages, call);
    return messages;
  }

  /** Runs the user's code under the limits, and decides what the caller may know of an exception. */
  async #guard<Result>(
    prompt: AnyPrompt,
    { wire, signal }: PromptRequest,
    what: string,
    work: (signal: AbortSignal) => Promise<Result>,
  ): Promise<Result> {
    const { argumentBytes, timeoutMs } = this.limits;
    for (const [name, text] of Object.entries(wire)) {
      if (exceedsBytes([text], argumentBytes))
        throw new CallFailure("invalid", tooLarge(`Argument ${quote(name)}`, argumentBytes).message);
    }
    try {
      return await withDeadline({ what, ms: timeoutMs, signal }, work);
    } catch (error) {
      if (signal.aborted) throw new CallFailure("cancelled", `${what} was cancelled.`);
      if (error instanceof CallFailure) {
        if (error.outcome === "timeout") logTo(this.settings, error.message);
        throw error;
      }
      if (isRefusal(error)) throw new CallFailure("refused", redact(error.message, prompt, wire));
      if (isArgumentError(error, prompt)) throw new CallFailure("invalid", error.message);
      logTo(this.settings, `${what} failed: ${traceOf(error, prompt, wire)}`);
      throw new CallFailure("failed", `${what} failed. The server's log has the cause.`);
    }
  }
}
