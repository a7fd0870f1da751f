// Compiles templates/ to generated/.
import { formatDiagnostic, generate } from "promptbars/build";

const { diagnostics, written, removed } = await generate({ templates: "templates", out: "generated" });

for (const diagnostic of diagnostics) console.error(`${formatDiagnostic(diagnostic)}\n`);
if (diagnostics.some(({ severity }) => severity === "error")) process.exit(1);
console.log(`generated/: ${written.length} written, ${removed.length} removed.`);
