import type { JSX } from "preact";
import type { Diagnostic } from "../../diagnostics/diagnostic.js";
import type { LibraryState } from "../api.js";
import { count } from "./words.js";

function Entry({ file, line, column, code, message, frame, hint }: Diagnostic): JSX.Element {
  return (
    <li>
      <p class="place">
        {file}:{line}:{column} · {code}
      </p>
      <p>{message}</p>
      {frame && <pre class="frame">{frame}</pre>}
      {hint && <p>{hint}</p>}
    </li>
  );
}

export function Errors({ library }: { library: LibraryState }): JSX.Element | null {
  const { errors, errorCount, faults, stale, prompts } = library;
  if (errorCount + faults.length === 0) return null;
  return (
    <section class="notice errors" role="alert">
      <h2>
        {count(errorCount + faults.length, "error")}
        {stale && prompts.length > 0 && <span> Showing the last good version</span>}
      </h2>
      <ul>
        {faults.map((fault) => (
          <li key={fault}>
            <pre>{fault}</pre>
          </li>
        ))}
        {errors.map(Entry)}
        {errorCount > errors.length && <li>The terminal lists {errorCount - errors.length} more.</li>}
      </ul>
    </section>
  );
}

export function Warnings({ warnings }: { warnings: readonly Diagnostic[] }): JSX.Element | null {
  if (warnings.length === 0) return null;
  return (
    <details class="notice warnings">
      <summary>{count(warnings.length, "warning")}</summary>
      <ul>{warnings.map(Entry)}</ul>
    </details>
  );
}
