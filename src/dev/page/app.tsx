import type { JSX } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { LibraryState } from "../api.js";
import { addressOf, useAddressedName } from "./address.js";
import { Errors } from "./diagnostics.js";
import type { Draft } from "./draft.js";
import { Palette } from "./palette.js";
import { PromptView } from "./prompt-view.js";
import { inFolderOrder } from "./search.js";
import { useLibrary } from "./server.js";
import { Sidebar } from "./sidebar.js";

/** There, Ctrl+K deletes the rest of a line. */
const IS_APPLE = /Mac|iPhone|iPad/.test(navigator.userAgent);

function absence({ prompts, stale }: LibraryState, name: string | undefined): string {
  if (stale && prompts.length === 0) return "The prompts will show here once the errors are mended.";
  if (name !== undefined) return `There is no prompt named “${name}”.`;
  return prompts.length > 0 ? "" : "No prompts yet. Save a .prompt.hbs file in the templates folder.";
}

export function App(): JSX.Element {
  const { library, connected } = useLibrary();
  const name = useAddressedName();
  const prompts = useMemo(() => inFolderOrder(library?.prompts ?? []), [library]);
  // In memory alone, since a value may be sensitive.
  const drafts = useRef(new Map<string, Draft>()).current;
  const [isPaletteOpen, setPaletteOpen] = useState(false);

  useEffect(() => {
    if (name === undefined && prompts[0]) location.replace(addressOf(prompts[0].name));
    document.title = name === undefined ? "promptbars" : `${name} · promptbars`;
  }, [name, prompts]);

  useEffect(() => {
    function onKey(event: KeyboardEvent): void {
      if (event.key !== "k" || !(IS_APPLE ? event.metaKey : event.ctrlKey)) return;
      event.preventDefault();
      setPaletteOpen(true);
    }
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);

  const isKnown = name !== undefined && prompts.some((prompt) => prompt.name === name);
  return (
    <>
      <header class="bar">
        <img src="/icon.svg" alt="" width={20} height={20} />
        <strong>{library?.project ?? "promptbars"}</strong>
        <span role="status" class={connected ? "status" : "status lost"}>
          {connected ? "Watching" : "Disconnected"}
        </span>
        <button
          type="button"
          aria-keyshortcuts={IS_APPLE ? "Meta+K" : "Control+K"}
          onClick={() => setPaletteOpen(true)}
        >
          Go to prompt <kbd aria-hidden="true">{IS_APPLE ? "⌘K" : "Ctrl K"}</kbd>
        </button>
      </header>
      <Sidebar prompts={prompts} current={name} />
      <main>
        {library && <Errors library={library} />}
        {library &&
          (isKnown ? (
            <PromptView name={name} library={library} drafts={drafts} />
          ) : (
            <p class="empty">{absence(library, name)}</p>
          ))}
      </main>
      {isPaletteOpen && <Palette prompts={prompts} onClose={() => setPaletteOpen(false)} />}
    </>
  );
}
