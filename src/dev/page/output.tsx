import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Problem, PromptDetail, Rendering } from "../api.js";
import { Conversation } from "./conversation.js";
import { count } from "./words.js";

const VIEWS = ["Messages", "MCP result", "TypeScript"] as const;
export type View = (typeof VIEWS)[number];

const COPIED_MS = 1500;
const LONGEST_BASE64 = 120;

function CopyButton({ label, text }: { label: string; text: (() => string) | undefined }): JSX.Element {
  const [outcome, setOutcome] = useState<string>();
  useEffect(() => {
    if (!outcome) return undefined;
    const timer = setTimeout(() => setOutcome(undefined), COPIED_MS);
    return () => clearTimeout(timer);
  }, [outcome]);
  const copy = (): void =>
    void navigator.clipboard.writeText(text?.() ?? "").then(
      () => setOutcome("Copied"),
      () => setOutcome("Not copied"),
    );
  return (
    <button type="button" class="copy" disabled={!text} onClick={copy}>
      <span class={outcome && "covered"}>{label}</span>
      <span role="status">{outcome}</span>
    </button>
  );
}

function Tabs({ view, setView }: Pick<Props, "view" | "setView">): JSX.Element {
  return (
    <div role="tablist" aria-label="View">
      {VIEWS.map((name, index) => (
        <button
          key={name}
          id={`tab-${index}`}
          type="button"
          role="tab"
          aria-controls="panel"
          aria-selected={name === view}
          tabIndex={name === view ? 0 : -1}
          onClick={() => setView(name)}
          onFocus={() => setView(name)}
          onKeyDown={({ key }) => {
            const step = { ArrowRight: 1, ArrowLeft: VIEWS.length - 1 }[key];
            if (step) document.getElementById(`tab-${(index + step) % VIEWS.length}`)?.focus();
          }}
        >
          {name}
        </button>
      ))}
    </div>
  );
}

function Code({ caption, code }: { caption: string; code: string }): JSX.Element {
  return (
    <figure class="code">
      <figcaption class="place">{caption}</figcaption>
      <pre>{code}</pre>
    </figure>
  );
}

/** Pages of base64 would bury the rest. */
function shortenBinary(key: string, value: unknown): unknown {
  return (key === "data" || key === "blob") && typeof value === "string" && value.length > LONGEST_BASE64
    ? `${value.slice(0, LONGEST_BASE64 / 2)}… (${count(value.length, "character")})`
    : value;
}

interface Props {
  source: PromptDetail["source"];
  /** The last that succeeded. Where there are problems, it is out of date. */
  rendering: Rendering | undefined;
  problems: readonly Problem[];
  view: View;
  setView(this: void, view: View): void;
}

export function Output({ source, rendering, problems, view, setView }: Props): JSX.Element {
  const current = problems.length === 0 ? rendering : undefined;
  const failures = problems.filter(({ argument }) => argument === undefined);
  const waitingFor = [...new Set(problems.flatMap(({ argument }) => argument ?? []))];
  return (
    <section class="output" aria-label="Preview">
      <div class="toolbar">
        <Tabs view={view} setView={setView} />
        <div class="actions">
          <CopyButton
            label="Copy messages"
            text={current && (() => JSON.stringify(current.messages, null, 2))}
          />
          <CopyButton label="Copy call" text={current && (() => current.call)} />
        </div>
      </div>
      <div id="panel" role="tabpanel" aria-labelledby={`tab-${VIEWS.indexOf(view)}`} tabIndex={0}>
        {failures.map(({ text }) => (
          <pre key={text} class="notice failure" role="alert">
            {text}
          </pre>
        ))}
        {rendering && (
          <div class={current ? undefined : "outdated"}>
            {view === "Messages" && <Conversation {...rendering} />}
            {view === "MCP result" && (
              <Code caption="prompts/get" code={JSON.stringify(rendering.result, shortenBinary, 2)} />
            )}
            {view === "TypeScript" && <Code caption="The call" code={rendering.call} />}
          </div>
        )}
        {view === "TypeScript" && source && <Code caption={source.module} code={source.code} />}
        {waitingFor.length > 0 && (
          <p class="notice waiting">
            Waiting for {waitingFor.map((name) => `“${name}”`).join(", ")}.
            {rendering && " This is the last render."}
          </p>
        )}
      </div>
    </section>
  );
}
