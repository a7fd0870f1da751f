import type { Diagnostic } from "./diagnostic.js";

export type Paint = (style: "red" | "yellow" | "cyan" | "green" | "dim" | "bold", text: string) => string;

/** Keeps text from a file from steering the terminal or starting a line of its own. */
export function printable(text: string): string {
  return text.replaceAll("\t", "  ").replace(/\p{Cc}/gu, "\ufffd");
}

/** A diagnostic as people read it. The first line is in the form that editors link to the file. */
export function formatDiagnostic(diagnostic: Diagnostic, paint: Paint = (_, text) => text): string {
  const { file, line, column, severity, code, message, frame, hint } = diagnostic;
  const colour = severity === "error" ? "red" : "yellow";
  const heading = `${paint("cyan", `${printable(file)}:${line}:${column}`)} - ${paint(colour, severity)} ${paint("dim", `${code}:`)} ${printable(message)}`;
  const details = [
    ...(frame?.replace(/\^+$/, (carets) => paint(colour, carets)).split("\n") ?? []),
    ...(hint ? [printable(hint)] : []),
  ];
  return [heading, ...(frame ? [""] : []), ...details.map((detail) => `  ${detail}`)].join("\n");
}

/** A diagnostic as a GitHub Actions workflow command, which annotates the line in a pull request. */
export function formatAnnotation({ file, line, column, severity, code, message, hint }: Diagnostic): string {
  const text = `${message}${hint ? `\n${hint}` : ""}`.replace(/[%\r\n]/g, encodeURIComponent);
  return `::${severity} file=${file.replace(/[%\r\n:,]/g, encodeURIComponent)},line=${line},col=${column},title=${code}::${text}`;
}
