import type { Report } from "../diagnostics/diagnostic.js";
import type { Host, Layout } from "./host.js";

/** What every phase of one file's compilation has at hand. */
export interface Context {
  host: Host;
  layout: Layout;
  report: Report;
}
