import type { JSX } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { PromptSummary } from "../api.js";
import { addressOf } from "./address.js";
import { search } from "./search.js";

interface Props {
  prompts: readonly PromptSummary[];
  current: string | undefined;
}

export function Sidebar({ prompts, current }: Props): JSX.Element {
  const [query, setQuery] = useState("");
  const nav = useRef<HTMLElement>(null);
  const found = useMemo(() => search(prompts, query), [prompts, query]);
  // The list is one stop for Tab, however long it is. The arrow keys move within it.
  const tabStop = found.find(({ name }) => name === current) ?? found[0];
  const hasPrompts = prompts.length > 0;

  useEffect(() => {
    nav.current?.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
  }, [current, hasPrompts]);

  function moveFocus(event: KeyboardEvent): void {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step || event.isComposing) return;
    event.preventDefault();
    const stops = Array.from(nav.current?.querySelectorAll<HTMLElement>("input, a") ?? []);
    stops[stops.findIndex((stop) => stop === event.target) + step]?.focus();
  }

  return (
    <nav ref={nav} aria-label="Prompts" onKeyDown={moveFocus}>
      <input
        type="search"
        aria-label="Search prompts"
        placeholder="Search"
        autocomplete="off"
        value={query}
        onInput={(event) => setQuery(event.currentTarget.value)}
        onKeyDown={({ key, isComposing }) => {
          if (key === "Enter" && !isComposing && found[0]) location.assign(addressOf(found[0].name));
        }}
      />
      <div class="folders">
        {Array.from(
          Map.groupBy(found, ({ folder }) => folder),
          ([folder, members]) => (
            <section key={folder ?? 0}>
              {folder !== "" && <h2>{folder === undefined ? "Hand-written" : `${folder}/`}</h2>}
              <ul>
                {members.map((prompt) => (
                  <li key={prompt.name}>
                    <a
                      href={addressOf(prompt.name)}
                      title={prompt.description}
                      aria-current={prompt.name === current ? "page" : undefined}
                      tabIndex={prompt === tabStop ? 0 : -1}
                    >
                      {prompt.name}
                    </a>
                  </li>
                ))}
              </ul>
            </section>
          ),
        )}
        {hasPrompts && found.length === 0 && <p class="empty">No prompt matches.</p>}
      </div>
    </nav>
  );
}
