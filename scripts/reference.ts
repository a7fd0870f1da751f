// Writes the two references that are made from the source. With --check it only fails if they are stale.
import { readFileSync, writeFileSync } from "node:fs";
import { faults } from "../src/diagnostics/catalogue.js";
import { frontmatterSchema } from "./frontmatter-schema.js";

const entries = Object.values(faults).toSorted((a, b) => (a.code < b.code ? -1 : 1));

const section = (severity: string): string =>
  entries
    .filter((entry) => entry.severity === severity)
    .map(({ code, about }) => `| \`${code}\` | ${about} |`)
    .join("\n");

const diagnostics = `<!-- Made from src/diagnostics/catalogue.ts by \`npm run docs\`. -->

# Diagnostics

A diagnostic says what is wrong, shows the place, and gives the fix:

\`\`\`text
templates/review.prompt.hbs:14:6 - error unknown-variable: "langauge" is not an argument of this prompt.

  14 | in {{langauge}} code
     |      ^^^^^^^^
  Did you mean "language"?
\`\`\`

One run reports the faults of every file, up to 200 errors and 200 warnings for each prompt. With any error, nothing is
written. From \`--format json\` and \`generate()\`, a diagnostic is \`{ code, severity, message, hint?, file, line, column,
frame? }\`. Lines and columns count from 1, and \`file\` is relative to the working directory.

## Errors

| Code | Meaning |
| --- | --- |
${section("error")}

## Warnings

| Code | Meaning |
| --- | --- |
${section("warning")}
`;

const files = {
  "docs/diagnostics.md": diagnostics,
  "frontmatter.schema.json": `${JSON.stringify(frontmatterSchema, null, 2)}\n`,
};

for (const [path, text] of Object.entries(files)) {
  if (!process.argv.includes("--check")) writeFileSync(path, text);
  else if (readFileSync(path, "utf8") !== text) throw new Error(`${path} is stale. Run npm run docs.`);
}
