import { printable } from "../../diagnostics/format.js";
import { resolveLinks } from "../../mcp/links.js";
import type { Message } from "../../runtime/messages.js";
import { reserveStdout } from "../../server/stdout.js";
import { endpointOf } from "../../tasks/run/endpoint.js";
import { runPrompt } from "../../tasks/run/index.js";
import { factsOf, type RunOutcome } from "../../tasks/run/outcome.js";
import type { Project } from "../../workspace/project/project.js";
import { settingsOf } from "../../workspace/project/server-settings.js";
import { reasonOf, UsageError } from "../../workspace/usage-error.js";
import { withSoundLibrary } from "../project.js";
import { type RenderFlags, renderFromFlags } from "../render-flags.js";
import { EXIT, flush, painter, printError, printJson } from "../terminal.js";

/** A model cannot follow a link such as `logs://recent`. The server's settings are loaded only where there is one. */
async function withLinksResolved(messages: Message[], project: Project): Promise<Message[]> {
  if (!messages.some(({ content }) => typeof content !== "string" && content.type === "resource_link"))
    return messages;
  const { resolvers = {}, limits } = await settingsOf(project);
  return resolveLinks(messages, { resolvers, limits }).catch((error: unknown) => {
    throw new UsageError(`A link cannot be resolved: ${reasonOf(error)}`, { cause: error });
  });
}

/** A model's text must not steer the terminal. A pipe gets it as it came. */
function printAnswer(text: string): void {
  reserveStdout().write(
    process.stdout.isTTY
      ? text.replace(/[^\P{Cc}\n\t]/gu, (control) => (control === "\r" ? "" : "\ufffd"))
      : text,
  );
}

function printOutcome(outcome: RunOutcome): void {
  const { error, value, problems } = outcome;
  const paint = painter(process.stderr);
  const facts =
    printable(factsOf(outcome).join(" · ")) + (value === undefined ? "" : " · fits the output schema");
  console.error(paint("dim", facts));
  if (error) printError(new UsageError(error));
  if (!problems) return;
  const lines = problems.map(({ path, message }) => `  ${path || "the answer"}: ${message}`);
  printError(new UsageError(["The answer does not fit the output schema.", ...lines].join("\n")));
}

export default function run(name: string, flags: RenderFlags): Promise<number> {
  return withSoundLibrary(flags, async (library) => {
    const endpoint = endpointOf(library.project.config.run);
    const { prompt, messages } = await renderFromFlags(name, flags, library);
    const isJson = flags.format === "json";
    let text = "";
    const outcome = await runPrompt({
      endpoint,
      prompt,
      messages: await withLinksResolved(messages, library.project),
      onText(piece) {
        text += piece;
        if (!isJson) printAnswer(piece);
      },
    });
    if (isJson) printJson({ text, ...outcome });
    else {
      if (text && !text.endsWith("\n")) printAnswer("\n");
      // A terminal shows both streams, and the summary must not overtake the answer's end.
      await flush(reserveStdout());
      printOutcome(outcome);
    }
    return outcome.error || outcome.problems ? EXIT.fault : EXIT.success;
  });
}
