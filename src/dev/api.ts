// What the page and its server say to each other.
import type { Diagnostic } from "../diagnostics/diagnostic.js";
import type { WireArguments } from "../mcp/arguments.js";
import type { PromptResult } from "../mcp/result.js";
import type { Message } from "../runtime/messages.js";

export interface PromptSummary {
  name: string;
  title?: string | undefined;
  description?: string | undefined;
  /** Under the templates folder, and empty at its top. Absent for a hand-written prompt. */
  folder?: string | undefined;
}

/** Sent on `GET /api/events`: at once, and after every save. */
export interface LibraryState {
  project: string;
  /** The last library that loaded. */
  prompts: PromptSummary[];
  /** Whether the files have moved on from `prompts`. */
  stale: boolean;
  /** The first few of `errorCount`. */
  errors: Diagnostic[];
  errorCount: number;
  /** What went wrong outside the templates, such as a config that throws. */
  faults: string[];
}

export interface Field {
  name: string;
  title?: string | undefined;
  description?: string | undefined;
  control: "text" | "secret" | "choice" | "switch" | "number" | "json";
  required: boolean;
  /** What has to be typed, in words. */
  format: string;
  /** The default, as a wire string. Empty where there is none. */
  fallback: string;
  /** The choices, or the suggestions for a text. */
  options: readonly string[];
  minimum?: number | undefined;
  maximum?: number | undefined;
}

export interface FormExample {
  name: string;
  values: WireArguments;
}

/** The answer to `GET /api/prompt?name=`. */
export interface PromptDetail extends PromptSummary {
  version?: string | undefined;
  scopes: readonly string[];
  fields: Field[];
  examples: FormExample[];
  warnings: Diagnostic[];
  /** Absent for a hand-written prompt. */
  source?: { template: string; module: string; code: string } | undefined;
}

/** The body of `POST /api/render`, as that of `prompts/get`. */
export interface RenderRequest {
  name: string;
  arguments: WireArguments;
}

export interface Rendering {
  /** With their own roles, which `result` loses. */
  messages: readonly Message[];
  /** The size of each message. */
  bytes: number[];
  result: PromptResult;
  /** The same call in TypeScript. */
  call: string;
}

export interface Problem {
  /** Absent where no one argument is at fault. */
  argument?: string | undefined;
  text: string;
}

export type RenderAnswer = { rendering: Rendering } | { problems: Problem[] };
