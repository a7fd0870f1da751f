// Every diagnostic. docs/diagnostics.md is made from this file.
import type { Fault, Severity } from "./diagnostic.js";

type Wording<Details extends unknown[]> = (
  ...details: Details
) => [message: string, hint?: string | undefined];

export type Entry<Details extends unknown[]> = ((...details: Details) => Fault) & {
  code: string;
  severity: Severity;
  about: string;
};

function entry(severity: Severity) {
  return <Details extends unknown[]>(
    code: string,
    about: string,
    wording: Wording<Details>,
  ): Entry<Details> => {
    const create = (...details: Details): Fault => {
      const [message, hint] = wording(...details);
      return { code, severity, message, ...(hint ? { hint } : {}) };
    };
    return Object.assign(create, { code, severity, about });
  };
}

const error = entry("error");
const warning = entry("warning");

/** For a code whose cases are too varied to share a sentence. */
const worded: Wording<[message: string, hint?: string]> = (message, hint) => [message, hint];

export const LITERAL_BRACES =
  "For literal braces write \\{{, or put the text between {{{{raw}}}} and {{{{/raw}}}}.";

export const faults = {
  // Files
  missingTemplates: error(
    "missing-templates",
    "The templates folder does not exist. The output is left as it is.",
    () => [
      "The templates folder does not exist.",
      "Name the right one with --templates, or run `promptbars init` to create it.",
    ],
  ),
  unreadableFile: error(
    "unreadable-file",
    "A template, or a file that it embeds, cannot be read.",
    (path: string, reason: string, hint: string = "A path in a template is relative to that template.") => [
      `"${path}" cannot be read: ${reason}.`,
      hint,
    ],
  ),
  fileOutsideProject: error(
    "file-outside-project",
    "`{{file}}` names a file outside the project, directly or through a link.",
    (path: string) => [
      `"${path}" is outside the project.`,
      "Copy the file into the project, and name it by a relative path.",
    ],
  ),
  notUtf8: error("not-utf8", "A file is in another encoding, such as UTF-16 or Windows-1252.", () => [
    "This file is not UTF-8 text.",
    "Save it as UTF-8.",
  ]),
  limitExceeded: error(
    "limit-exceeded",
    "A file is past one of the [limits](templates.md#limits).",
    (what: string, limit: number) => [
      `${what} is over the limit of ${limit.toLocaleString("en-US")}.`,
      "Make it smaller, or pass the content as an argument.",
    ],
  ),
  invalidName: error(
    "invalid-name",
    "A prompt or an argument has a name that cannot be used.",
    (name: string, reason: string) => [
      `${JSON.stringify(name)} cannot be used as a name: ${reason}.`,
      "Choose another with `name:`.",
    ],
  ),
  duplicatePrompt: error(
    "duplicate-prompt",
    "Two prompts have one name, one export or, ignoring case, one output file.",
    (what: string, file: string, other: string) => [
      `${file} and ${other} have the same ${what}.`,
      "Rename one of the files, or give it a `name:`.",
    ],
  ),
  foreignFile: error(
    "foreign-file",
    "A file that promptbars did not write stands where output must go. It is never overwritten.",
    () => [
      "promptbars did not write this file, and will not replace it.",
      "Move the file, or choose another folder with --out.",
    ],
  ),
  unwritableOutput: error(
    "unwritable-output",
    "The output cannot be written, for instance on a full or read-only disk.",
    (reason: string) => [
      `The output cannot be written: ${reason}.`,
      "Mend that, and run `promptbars generate` again.",
    ],
  ),
  staleOutput: error(
    "stale-output",
    "`promptbars check` found output that differs from what the templates give.",
    (how: string) => [`This file ${how}.`, "Run `promptbars generate`."],
  ),

  // Frontmatter
  unclosedFrontmatter: error("unclosed-frontmatter", "A file opens with `---` and never closes it.", () => [
    "The frontmatter is never closed.",
    "Add a line with --- alone after it.",
  ]),
  unopenedFrontmatter: error(
    "unopened-frontmatter",
    "A file starts with frontmatter keys and then `---`. They would go to the model as text.",
    () => ["This looks like frontmatter, but it has no opening line.", "Add a line with --- alone above it."],
  ),
  misfencedFrontmatter: error(
    "misfenced-frontmatter",
    "Frontmatter stands between lines other than `---`, or below a comment of another language. It would go to the model as text.",
    () => [
      "This looks like frontmatter, but the file does not open with a line of --- alone.",
      "Put YAML between two lines of exactly ---. Only # lines and {{!-- comments --}} may stand above it.",
    ],
  ),
  yamlSyntax: error("yaml-syntax", "The frontmatter is not valid YAML.", worded),
  unknownKey: error(
    "unknown-key",
    "A key is not known where it stands, or is a near miss of a known one.",
    (key: string, owner: string, hint: string) => [`"${key}" is not a key of ${owner}.`, hint],
  ),
  invalidFrontmatter: error(
    "invalid-frontmatter",
    "A frontmatter key has the wrong kind of value, or contradicts another.",
    worded,
  ),
  cutDescription: warning(
    "cut-description",
    "YAML reads ` #` as the start of a comment, so the rest of a description is lost.",
    () => [
      'The text ends at " #", which starts a YAML comment.',
      "Put the whole text in quotes, or the comment on a line of its own.",
    ],
  ),
  unknownType: error(
    "unknown-type",
    "A type is not a scalar's name, or TypeScript cannot resolve it.",
    (type: string, hint: string) => [`The type "${type}" cannot be resolved.`, hint],
  ),
  typeNotJson: error(
    "type-not-json",
    "A TypeScript type holds something that cannot travel as JSON, such as a `Date`, a `Map` or a function.",
    (type: string, reason: string) => [
      `The type "${type}" cannot travel as JSON: ${reason}.`,
      "Leave that part out with Pick or Omit, or pass it as a string.",
    ],
  ),
  unresolvedSchema: warning(
    "unresolved-schema",
    "A schema is given by name, and the project has no types module to look it up in.",
    (name: string, outcome: string) => [
      `There is no types module to look up "${name}" in, so ${outcome}.`,
      "Export the type or its Zod schema from types.ts in the templates folder, or set `types` in the config.",
    ],
  ),
  unenforcedConstraint: error(
    "unenforced-constraint",
    "A constraint would not be checked, so callers could not rely on it.",
    (key: string, hint: string) => [`"${key}" would not be enforced here.`, hint],
  ),
  partialDeclaration: warning(
    "partial-declaration",
    "A partial declares arguments or defaults, but takes those of the prompt that includes it.",
    (key: string) => [
      `"${key}" has no effect in a partial.`,
      "Declare it in each prompt that includes this one.",
    ],
  ),
  invalidValue: error(
    "invalid-value",
    "A default or an example does not fit the argument's type.",
    (what: string, problem: string) => [
      `In ${what}, ${problem}.`,
      "Change the value, or the argument's declaration.",
    ],
  ),

  // Body
  templateSyntax: error("template-syntax", "A tag is not valid Handlebars.", worded),
  unbalancedBlock: error(
    "unbalanced-block",
    "A block is never closed, or is closed by another name.",
    worded,
  ),
  emptyPrompt: error("empty-prompt", "A prompt's body gives no message.", () => [
    "This prompt has no text.",
    "Write it below the frontmatter. A file that is only included by others needs a name that starts with _.",
  ]),
  unknownVariable: error(
    "unknown-variable",
    "A name is not an argument, or not in reach where it is used. Handlebars would render a blank.",
    worded,
  ),
  unknownField: error(
    "unknown-field",
    "A value's type has no such field.",
    (field: string, owner: string, hint: string) => [`${owner} has no field "${field}".`, hint],
  ),
  contextVariable: error(
    "context-variable",
    "Dotprompt's `@state`, `@auth` and other context variables are not supported.",
    (name: string) => [
      `"@${name}" is a context variable, and a prompt has only its arguments.`,
      `Make "${name}" an argument, and drop the @.`,
    ],
  ),
  objectPrinted: error(
    "object-printed",
    "An object, or a list of objects, is printed. Handlebars would render `[object Object]`.",
    (name: string, type: string) => [
      `${name} is ${type}, which cannot be printed as text.`,
      `Use {{json ${name}}} or (json ${name}), or print its fields.`,
    ],
  ),
  notIterable: error(
    "not-iterable",
    "`#each` is given a value that is neither a list nor an object.",
    (name: string, type: string) => [
      `${name} is ${type}, which has no items.`,
      'Declare it as a list, such as `type: "string[]"`.',
    ],
  ),
  impossibleComparison: error(
    "impossible-comparison",
    "Two values can never be equal, or have no order. Often an enum value is misspelt.",
    worded,
  ),
  unknownRole: error(
    "unknown-role",
    "`{{role}}` is given something other than a role's name in quotes.",
    (role: string, hint: string) => [`${role} is not a role.`, hint],
  ),
  unknownHelper: error(
    "unknown-helper",
    "A tag has parameters, but its name is not a helper.",
    (name: string, hint: string) => [`"${name}" is not a helper.`, hint],
  ),
  invalidCall: error(
    "invalid-call",
    "A helper or marker has the wrong number or type of parameters, or stands where it cannot.",
    worded,
  ),
  unknownPartial: error(
    "unknown-partial",
    "No file or inline definition has the partial's name.",
    (name: string, hint: string) => [`There is no partial "${name}".`, hint],
  ),
  dynamicPartial: error(
    "dynamic-partial",
    "A partial's name is computed, so its content cannot be checked.",
    () => [
      "A partial's name must be written out.",
      'Choose with a block: {{#if (eq kind "a")}}{{> a}}{{else}}{{> b}}{{/if}}.',
    ],
  ),
  recursivePartial: error(
    "recursive-partial",
    "A partial includes itself, directly or through others.",
    (chain: string) => [
      `This partial includes itself: ${chain}.`,
      "To print a tree, write a recursive function in helpers.ts and call it as a helper.",
    ],
  ),
  unsupportedSyntax: error(
    "unsupported-syntax",
    "The construct is valid Handlebars, but cannot be checked at build time.",
    worded,
  ),
  unusedArgument: warning(
    "unused-argument",
    "A declared argument is never used.",
    (name: string, inSingleBraces: boolean) => [
      `The argument "${name}" is never used.`,
      inSingleBraces
        ? `{${name}} is plain text. Write {{${name}}} to print the argument.`
        : "Use it in the body, or remove it.",
    ],
  ),
  unguardedOptional: warning(
    "unguarded-optional",
    "An optional value is printed with no default or guard, and leaves a gap when absent.",
    (name: string) => [
      `${name} is optional, and prints as nothing when it is absent.`,
      `Make it required, give it a default, or wrap this in {{#if ${name}}}.`,
    ],
  ),
  shadowedHelper: warning(
    "shadowed-helper",
    "A function in the helpers module has the name of a marker, and the marker wins.",
    (name: string) => [`This is the marker "${name}", not the helper of that name.`, "Rename the helper."],
  ),
  literalEscape: warning(
    "literal-escape",
    "A separator holds `\\n` or `\\t`, which Handlebars does not read as an escape.",
    (escape: string) => [
      `Handlebars has no escapes, so ${escape} prints as a backslash and a letter.`,
      "Put a real line break or tab between the quotes, or use {{#each}}.",
    ],
  ),
  stringOnlyTested: warning(
    "string-only-tested",
    'A string argument is only ever tested, so even "false" counts as true.',
    (name: string) => [
      `"${name}" is a string that is only ever tested, so even "false" counts as true.`,
      "Give it `type: boolean`.",
    ],
  ),
};
