// A prompt as Handlebars, for promptbars, Dotprompt and Handlebars itself.
import { stringify } from "yaml";
import { type Command, run } from "../support/processes.js";
import { CLI, createProject, type Files } from "../support/workspace.js";
import {
  type Argument,
  argumentsOf,
  CHOICES,
  DEFAULT_COUNT,
  FLAG_OFF,
  isRequired,
  type Kind,
  type Notation,
  partialsOf,
  type Spec,
  writeTurn,
} from "./model.js";

const printed = ({ label, name }: Argument): string => `${label}: {{${name}}}\n`;

export const handlebars: Notation = {
  text: printed,
  choice: printed,
  count: printed,
  note: (argument) => `{{#if ${argument.name}}}\n${printed(argument)}{{/if}}\n`,
  flag: ({ label, name }) => `{{#if ${name}}}\n${label}.\n{{else}}\n${FLAG_OFF}\n{{/if}}\n`,
  list: ({ label, name }) => `${label}:\n{{#each ${name}}}\n- {{this}}\n{{/each}}\n`,
  records: ({ label, name }) => `${label}:\n{{#each ${name}}}\n- {{title}} ({{score}})\n{{/each}}\n`,
  partial: ({ partial }) => `{{> ${partial}}}\n`,
};

const declarations: Record<Kind, object> = {
  text: { required: true },
  choice: { required: true, enum: CHOICES },
  note: {},
  count: { type: "integer", minimum: 1, default: DEFAULT_COUNT },
  flag: { type: "boolean" },
  list: { type: "string[]" },
  records: {
    type: {
      type: "array",
      items: {
        type: "object",
        properties: { title: { type: "string" }, score: { type: "number" } },
        required: ["title", "score"],
      },
    },
  },
};

const picoschema: Record<Kind, [suffix: string, type: unknown]> = {
  text: ["", "string"],
  choice: ["(enum)", CHOICES],
  note: ["", "string"],
  count: ["", "integer"],
  flag: ["", "boolean"],
  list: ["(array)", "string"],
  records: ["(array)", { title: "string", score: "number" }],
};

function promptFile({ description, turns }: Spec, frontmatter: object, assistant: string): string {
  const body = turns.map(
    (turn) => `{{role "${turn.role.replace("assistant", assistant)}"}}\n${writeTurn(turn, handlebars)}\n`,
  );
  return `---\n${stringify({ description, ...frontmatter }, { aliasDuplicateObjects: false })}---\n${body.join("")}`;
}

export function promptbarsSource(spec: Spec): string {
  const list = argumentsOf(spec).map(({ name, description, kind }) => ({
    name,
    description,
    ...declarations[kind],
  }));
  return promptFile(spec, list.length > 0 ? { arguments: list } : {}, "assistant");
}

export function dotpromptSource(spec: Spec): string {
  const fields = argumentsOf(spec).map((argument): [string, unknown] => {
    const [suffix, type] = picoschema[argument.kind];
    return [`${argument.name}${isRequired(argument) ? "" : "?"}${suffix}`, type];
  });
  return promptFile(spec, { input: { schema: Object.fromEntries(fields) } }, "model");
}

export const templatePath = ({ name }: Spec): string => `templates/${name}.prompt.hbs`;

/** A promptbars project that has been generated once. */
export function promptbarsProject(
  specs: readonly Spec[],
  name = `promptbars-${specs.length}`,
  more: Files = {},
): string {
  const cwd = createProject(name, {
    ...Object.fromEntries(specs.map((spec) => [templatePath(spec), promptbarsSource(spec)])),
    ...Object.fromEntries(
      partialsOf(specs).map(({ partial, text }) => [`templates/_${partial}.prompt.hbs`, `${text}\n`]),
    ),
    ...more,
  });
  run({ cwd, args: [CLI, "generate"] });
  return cwd;
}

/** Bundles a project's server, and gives the command that starts it. */
export function bundledServer(cwd: string): Command {
  run({ cwd, args: [CLI, "bundle", "--outfile", "server.mjs"] });
  return { cwd, args: ["server.mjs"] };
}
