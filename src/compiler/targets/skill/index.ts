// The skill target: a checked prompt as a folder with a SKILL.md, for each host that was asked for.
import { faults } from "../../../diagnostics/catalogue.js";
import type { Report, Span } from "../../../diagnostics/diagnostic.js";
import { fence } from "../../../runtime/helpers/text.js";
import { valueAt } from "../../declare/read.js";
import type { Host, SkillLayout } from "../../host.js";
import type { CheckedPrompt } from "../../model/checked-prompt.js";
import type { PromptModel } from "../../model/prompt.js";
import { innerSteps, isMarker, type Step } from "../../model/step.js";
import { toJson } from "../../syntax/yaml.js";
import { someVariant } from "../../types/type.js";
import { agentsInstructions } from "./agents.js";
import { claudeInstructions } from "./claude.js";
import { findCompanions } from "./companions.js";
import {
  type CompiledSkill,
  APP_CODE_PATH,
  RUNTIME_PATH,
  SKILL_FILE,
  type SkillFile,
} from "./compiled-skill.js";
import { type Keys, printKeys, shortened, specKeys } from "./frontmatter.js";
import { APPENDED, fitName, LONGEST_NAME, type SkillTarget } from "./hosts.js";
import { skillArguments } from "./inputs.js";
import { type Content, EXACT_PATH, filled, SCRIPT_PATH } from "./instructions.js";
import { skillId, skillMark } from "./mark.js";
import { merged, plainBody } from "./plain.js";
import { emitScript, needsReader, withIncluded } from "./script.js";
import { readSkillSettings, type SkillSettings } from "./settings.js";

const LONGEST_FIRST_LINE = 200;

const instructionsFor = { agents: agentsInstructions, claude: claudeInstructions };

const textOf = (steps: readonly Step[]): string =>
  steps
    .map((step) => {
      if (step.kind === "text") return step.text;
      if (step.kind === "print") return "…";
      // The line break between two messages is in no text.
      return (isMarker(step) ? "\n" : "") + textOf(innerSteps(step));
    })
    .join("");

/** A skill has no field for the answer's shape, so it is asked for in words, unless the template does that itself. */
function answerShape({ output }: PromptModel, { references }: CheckedPrompt): string {
  const isPrinted = references.some(
    ({ binding }) => binding.kind === "variable" && /^@?output$/.test(binding.name),
  );
  if (!output || isPrinted) return "";
  return `\n\nAnswer with JSON that fits this schema:\n\n${fence(JSON.stringify(output.schema), "json")}`;
}

function contentOf(
  checked: CheckedPrompt,
  model: PromptModel,
  { from, placeholders }: SkillSettings,
  helpersModule: string,
): { content: Content; files: [string, SkillFile][] } {
  const all = skillArguments(model.signature);
  // A host appends all the input as one value, and knows no default.
  const lone = all.length === 1 && (all[0]?.default ?? "") === "" ? all[0]?.name : undefined;
  const appended = lone !== undefined && placeholders.get(lone) === APPENDED ? lone : undefined;
  const plain = needsReader(model) ? undefined : plainBody(model, checked.references, appended);
  const closing = answerShape(model, checked);
  const origin = {
    from,
    placeholders: new Map([...placeholders].filter(([, written]) => written !== APPENDED)),
  };
  if (plain) {
    const printed = new Set(plain.pieces.map((piece) => typeof piece === "object" && piece.argument));
    const pieces = merged([...plain.pieces, closing]);
    const list = all.filter(({ name }) => printed.has(name) || name !== appended);
    return {
      content: { ...origin, pieces, text: filled(pieces, () => " "), arguments: list },
      files: Array.from(plain.assets, ([path, base64]) => [path, { kind: "binary", base64 }]),
    };
  }
  const { code, appImports } = emitScript(model, closing, helpersModule);
  const files: [string, SkillFile][] = [
    [SCRIPT_PATH, { kind: "text", text: code }],
    [RUNTIME_PATH, { kind: "runtime" }],
  ];
  if (appImports.length > 0) files.push([APP_CODE_PATH, { kind: "app-code", imports: appImports }]);
  return { content: { ...origin, pieces: undefined, text: textOf(model.body.steps), arguments: all }, files };
}

/** As Claude Code does, a prompt with no description is described by how it starts. */
function descriptionOf({ info, body, name }: PromptModel, settings: SkillSettings): string {
  const given = settings.description?.text.trim() || info.description || info.title?.trim();
  if (given) return given;
  const line = /^.*[\p{L}\p{N}].*/mu
    .exec(textOf(body.steps))?.[0]
    .replace(/^[\s#]+/, "")
    .trim();
  return shortened(line ?? name, LONGEST_FIRST_LINE);
}

/** Gives nothing for a prompt that is left out, or that cannot be a skill. */
export function emitSkill(
  checked: CheckedPrompt,
  { targets, project }: SkillLayout,
  helpersModule: string,
  host: Host,
  report: Report,
): CompiledSkill | undefined {
  const { model, frontmatter, template } = checked;
  const settings = readSkillSettings(frontmatter, report);
  if (!model || !template || !settings) return undefined;
  const placeOf = (key: string): Span =>
    valueAt(frontmatter?.kind === "map" ? frontmatter : undefined, key)?.span ?? {
      source: template.source,
      start: 0,
      end: 0,
    };

  const secret = withIncluded(model)
    .flatMap(({ signature }) => signature.arguments)
    .find(
      ({ sensitive, default: fallback, type }) =>
        sensitive &&
        (fallback !== undefined ||
          someVariant(type, (variant) => "value" in variant && variant.kind !== "boolean")),
    );
  if (secret) {
    const message = `This prompt gets no skill, which would show the default or the choices of the sensitive "${secret.name}".`;
    report(secret.span, faults.fittedSkill(message, "Remove them, or write `skill: false`."));
    return undefined;
  }
  const wanted = settings.name ?? { text: model.name, span: placeOf("name") };
  const name = fitName(wanted.text);
  if (!name) {
    const message = `${JSON.stringify(wanted.text)} cannot be a skill's name, which is 1 to ${LONGEST_NAME} Latin letters, digits and hyphens.`;
    report(
      wanted.span,
      faults.invalidSkill(message, "Add `skill: { name: … }`, or leave the prompt out with `skill: false`."),
    );
    return undefined;
  }

  const { content, files } = contentOf(checked, model, settings, helpersModule);
  const description = {
    text: descriptionOf(model, settings),
    span: settings.description?.span ?? placeOf("description"),
  };
  const variants = targets.map((target) => ({ target, ...instructionsFor[target](content) }));
  const hasExact = variants.some(({ exact }) => exact !== undefined);
  const taken = [SKILL_FILE, ...(hasExact ? [EXACT_PATH] : []), ...files.map(([path]) => path)];
  for (const [path, source] of findCompanions(settings.files, model.path, taken, host, report))
    files.push([path, { kind: "copy", source }]);

  const keysFor = (target: SkillTarget, own: Keys = {}): Keys => {
    if (target === "agents") return { name, ...specKeys(description, settings, report) };
    const shared = Object.fromEntries(Array.from(settings.shared, ([key, node]) => [key, toJson(node)]));
    // Where `own` names the arguments, the body depends on those names.
    const names = own["arguments"] ? { arguments: own["arguments"] } : {};
    return { name, description: description.text, ...own, ...shared, ...settings.claude, ...names };
  };
  const folders = variants.map(({ target, body, exact, keys }): [SkillTarget, Map<string, SkillFile>] => {
    const others = new Map(
      exact === undefined ? files : [[EXACT_PATH, { kind: "text", text: `${exact}\n` }], ...files],
    );
    const mark = skillMark({ id: skillId(project, name), template: model.path, files: [...others.keys()] });
    const text = `---\n${mark}${printKeys(keysFor(target, keys))}---\n\n${body}\n`;
    return [target, new Map<string, SkillFile>([[SKILL_FILE, { kind: "text", text }], ...others])];
  });
  return { name, isScoped: Boolean(model.info.scopes?.length), folders: new Map(folders) };
}
