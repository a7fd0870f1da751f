// Writes a body as Handlebars that renders it as it was written.
import { APPENDED, APPENDED_LABEL } from "../../compiler/targets/skill/hosts.js";
import type { Placeholders } from "./placeholders.js";

/** Handlebars takes one backslash off those before a tag, so an empty comment parts them from the escape. */
function escapeBraces(text: string): string {
  return text.replace(/\{\{/g, (_, at: number) => (text[at - 1] === "\\" ? "\\{{!}}\\{{" : "\\{{"));
}

/** A tag that touches a brace would read as `{{{`, so a space parts them, which `~` takes away again. */
function tag(name: string, before: string | undefined, after: string | undefined): string {
  const opening = before === "{" ? " {{~" : before === "\\" ? "\\{{" : "{{";
  return opening + name + (after === "}" ? "~}} " : "}}");
}

export function templateBody(body: string, { uses, arguments: list }: Placeholders): string {
  let written = "";
  let at = 0;
  for (const { start, end, argument } of uses) {
    const text = body.slice(at, start);
    written += escapeBraces(text) + tag(argument.name, text.at(-1), body[end]);
    at = end;
  }
  const name = list.find(({ placeholder }) => placeholder === APPENDED)?.name;
  const appended = name ? `\n{{~#if ${name}}}\n\n\n${APPENDED_LABEL} {{${name}}}\n{{~/if}}` : "";
  return `${(written + escapeBraces(body.slice(at))).trim()}${appended}\n`;
}
