export type Severity = "error" | "warning";

/** What is wrong, before it has a place. */
export interface Fault {
  /** A word from the catalogue, such as `unknown-variable`. */
  code: string;
  severity: Severity;
  message: string;
  /** How to fix it. */
  hint?: string;
}

export interface Diagnostic extends Fault {
  file: string;
  /** Counted from 1. */
  line: number;
  /** Counted from 1. */
  column: number;
  /** The source line with carets under the fault. Absent when the fault is the file's as a whole. */
  frame?: string;
}

/** A file's text, with LF line ends. `path` is relative to the project's root, with forward slashes. */
export interface Source {
  path: string;
  text: string;
}

export interface Span {
  source: Source;
  start: number;
  end: number;
}

export type Report = (span: Span, fault: Fault) => void;

export function isError({ severity }: Fault): boolean {
  return severity === "error";
}

/** A fault of a whole file or folder. */
export function inFile(file: string, fault: Fault): Diagnostic {
  return { ...fault, file, line: 1, column: 1 };
}

/** Drops repeats, which come from a partial used twice, and orders the rest by place. */
export function tidy(diagnostics: readonly Diagnostic[]): Diagnostic[] {
  const unique = new Map(
    diagnostics.map((found) => [`${found.file}:${found.line}:${found.column}:${found.message}`, found]),
  );
  return [...unique.values()].sort((a, b) =>
    a.file === b.file ? a.line - b.line || a.column - b.column : a.file < b.file ? -1 : 1,
  );
}
