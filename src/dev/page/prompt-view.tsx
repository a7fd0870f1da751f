import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { LibraryState, Problem, PromptDetail, Rendering } from "../api.js";
import { Warnings } from "./diagnostics.js";
import { BLANK_DRAFT, type Draft, wireOf } from "./draft.js";
import { Form } from "./form.js";
import { Output, type View } from "./output.js";
import { fetchDetail, fetchRendering, latest } from "./server.js";

interface Props {
  name: string;
  library: LibraryState;
  /** By prompt name. They outlive this view. */
  drafts: Map<string, Draft>;
}

/** Keeps the prompt before it on screen until the next has arrived, so that nothing flashes. */
export function PromptView({ name, library, drafts }: Props): JSX.Element | null {
  const [detail, setDetail] = useState<PromptDetail>();
  const [failure, setFailure] = useState<{ name: string; reason: string }>();
  const [view, setView] = useState<View>("Messages");
  useLayoutEffect(
    () =>
      latest(
        (signal) => fetchDetail(name, signal),
        setDetail,
        (reason) => setFailure({ name, reason }),
      ),
    [name, library],
  );
  if (detail?.name !== name && failure?.name === name)
    return <p class="empty">The prompt could not be loaded: {failure.reason}</p>;
  return detail ? <Workbench key={detail.name} {...{ detail, drafts, view, setView }} /> : null;
}

interface WorkbenchProps extends Pick<Props, "drafts"> {
  detail: PromptDetail;
  view: View;
  setView(this: void, view: View): void;
}

function Workbench({ detail, drafts, view, setView }: WorkbenchProps): JSX.Element {
  const { name, title, description, version, scopes, source, warnings } = detail;
  const [draft, setDraft] = useState(drafts.get(name) ?? BLANK_DRAFT);
  /** The last that succeeded. */
  const [rendering, setRendering] = useState<Rendering>();
  const [problems, setProblems] = useState<readonly Problem[]>([]);

  useLayoutEffect(() => {
    drafts.set(name, draft);
    return latest(
      (signal) => fetchRendering({ name, arguments: wireOf(detail, draft) }, signal),
      (answer) => {
        if ("rendering" in answer) setRendering(answer.rendering);
        setProblems("problems" in answer ? answer.problems : []);
      },
      (reason) => setProblems([{ text: `The prompt could not be rendered: ${reason}` }]),
    );
  }, [detail, draft]);

  const facts = [
    source?.template ?? "Hand-written",
    version && `v${version}`,
    scopes.length > 0 && `scopes: ${scopes.join(", ")}`,
  ];
  return (
    <div class="workbench">
      <div class="inputs">
        <h1>
          {name} {title && <span>{title}</span>}
        </h1>
        {description && <p class="description">{description}</p>}
        <p class="place">{facts.filter(Boolean).join(" · ")}</p>
        <Warnings warnings={warnings} />
        <Form detail={detail} draft={draft} problems={problems} onChange={setDraft} />
      </div>
      <Output {...{ source, rendering, problems, view, setView }} />
    </div>
  );
}
