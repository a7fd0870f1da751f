// promptbars/build
export type { Diagnostic } from "../diagnostics/diagnostic.js";
export { formatDiagnostic } from "../diagnostics/format.js";
export { check, generate, type GenerateResult } from "./generate.js";
export type { GenerateOptions } from "./open-library.js";
