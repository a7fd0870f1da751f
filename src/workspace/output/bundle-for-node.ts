import { stripVTControlCharacters } from "node:util";
import type { BuildOptions, RolldownError } from "rolldown";
import { relativePath } from "../project/project.js";

/** Without the colours and the code frame, which no diagnostic can show. */
function inOneLine({ message, id, loc }: RolldownError, cwd: string): string {
  const [what] = stripVTControlCharacters(message).split("\n");
  return id && loc ? `${relativePath(cwd, id)}:${loc.line}: ${what}` : `${what}`;
}

/** The code of one ES module that needs only Node. Rolldown is loaded here, since most runs bundle nothing. */
export async function bundleForNode(options: BuildOptions & { cwd: string }): Promise<string> {
  const { build } = await import("rolldown");
  const { output } = await build({
    ...options,
    platform: "node",
    checks: { pluginTimings: false },
    // Left as a warning, a missing import would fail only where the bundle is run.
    onLog: (level, log, handle) => handle(log.code === "UNRESOLVED_IMPORT" ? "error" : level, log),
    write: false,
    output: { ...options.output, format: "esm", codeSplitting: false },
  }).catch((error: Error & { errors?: RolldownError[] }) => {
    const reasons = (error.errors ?? [error]).map((one) => inOneLine(one, options.cwd));
    throw new Error(reasons.join("; "), { cause: error });
  });
  return output[0].code;
}
