import type { Fault, Report, Span } from "../diagnostics/diagnostic.js";

/** A fault after which the current phase cannot go on. Other faults are reported, and the work continues. */
export class Abort extends Error {
  readonly span: Span;
  readonly fault: Fault;

  constructor(span: Span, fault: Fault) {
    super(fault.message);
    this.span = span;
    this.fault = fault;
  }
}

export function orAbort<Result>(report: Report, work: () => Result): Result | undefined {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof Abort)) throw error;
    report(error.span, error.fault);
    return undefined;
  }
}
