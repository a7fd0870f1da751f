import type { AnyPrompt } from "../runtime/prompt.js";
import type { WireArguments } from "./arguments.js";
import { type Outcome, shorten } from "./failure.js";
import type { Caller } from "./caller.js";
import { logTo, notify, type PromptSettings } from "./settings.js";

interface AuditedCall {
  name: string;
  prompt: AnyPrompt | undefined;
  wire: WireArguments;
  caller: Caller;
  skillFile: string | undefined;
  outcome: Outcome;
  durationMs: number;
}

/** Servers made for each request share one stream. */
const watched = new WeakSet<object>();

/** A failed write is logged, and harms neither the call nor the process. */
export function writeAudit(settings: PromptSettings, call: AuditedCall): void {
  const { audit } = settings;
  if (!audit) return;
  const report = (error: unknown): void =>
    logTo(settings, `Could not write to the audit log: ${String(error)}`);
  // A stream fails by an event, which ends the process if nothing listens. Only the first is logged, since the
  // stream may be stderr, where the log goes too.
  if (isEmitter(audit) && !watched.has(audit)) {
    watched.add(audit);
    audit.on("error", () => {});
    audit.once("error", report);
  }
  void notify(() => audit.write(auditLine(call)), report);
}

function isEmitter(
  target: object,
): target is Record<"on" | "once", (event: "error", listener: (error: unknown) => void) => unknown> {
  return (
    "on" in target && typeof target.on === "function" && "once" in target && typeof target.once === "function"
  );
}

function auditLine({ name, prompt, wire, caller, skillFile, outcome, durationMs }: AuditedCall): string {
  const entry = {
    time: new Date().toISOString(),
    caller: caller.id,
    prompt: shorten(name),
    version: prompt?.version,
    skillFile,
    // Declared names only: a client that mixes things up may send a value as a name.
    arguments: (prompt?.arguments ?? [])
      .map((argument) => argument.name)
      .filter((declared) => Object.hasOwn(wire, declared) && wire[declared] !== ""),
    outcome,
    durationMs: Math.round(durationMs * 100) / 100,
  };
  return `${JSON.stringify(entry)}\n`;
}
