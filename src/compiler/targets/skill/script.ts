// The script of a prompt with logic. Its code is printed from the model, as the TypeScript target's is, less the types.
import { templateSignature } from "../../declare/template-signature.js";
import type { PromptModel } from "../../model/prompt.js";
import { isOneText } from "../../model/step.js";
import { GENERATED_MARK } from "../generated-mark.js";
import { printHandler } from "../typescript/handler.js";
import { Identifiers, RUNTIME } from "../typescript/identifiers.js";
import { printValue, quote } from "../typescript/literals.js";
import { withoutTypes } from "../typescript/module-parts.js";
import { printReader } from "../typescript/schema-options.js";
import { unmarked } from "../typescript/type-only.js";
import { APP_CODE_PATH, type AppImport, RUNTIME_PATH } from "./compiled-skill.js";
import { skillArguments } from "./inputs.js";

const beside = (path: string): string => quote(path.replace(/.*\//, "./"));

/** The prompt, and then each that it includes, directly or not. */
export function withIncluded(model: PromptModel): PromptModel[] {
  const found = new Map([[model.name, model]]);
  for (const { includes } of found.values())
    for (const inner of includes) if (!found.has(inner.name)) found.set(inner.name, inner);
  return [...found.values()];
}

/** Whether the app's schemas or a date's reading stand between an argument and its text. */
export const needsReader = ({ signature }: PromptModel): boolean =>
  printReader(signature, new Identifiers()) !== undefined;

/** `closing` goes after the last message. `appImports` is what the script takes from the project's own code. */
export function emitScript(
  model: PromptModel,
  closing: string,
  helpersModule: string,
): { code: string; appImports: AppImport[] } {
  const identifiers = new Identifiers();
  for (const variable of model.body.variables.values()) identifiers.of(variable);
  identifiers.reserve("Date");
  const printer = {
    identifiers,
    helpers: `./${helpersModule}`,
    out: ".",
    prompts: new Map<string, string>(),
  };

  const optionsOf = (prompt: PromptModel, more: string | false): string => {
    const { signature } = prompt;
    const reader = printReader(signature, identifiers);
    const options = [
      `arguments: ${printValue(skillArguments(signature), "  ")}`,
      signature.open && "additionalArguments: true",
      reader && `reader: ${reader}`,
      more,
      `handler: ${printHandler({ ...prompt, signature: templateSignature(signature) }, "Args", printer)}`,
    ];
    return withoutTypes(unmarked(`${quote(prompt.name)}, {\n  ${options.filter(Boolean).join(",\n  ")},\n}`));
  };
  const run = `await ${identifiers.imported(RUNTIME, "runSkill")}(${optionsOf(model, closing !== "" && `closing: ${quote(closing)}`)});`;
  const models = new Map(withIncluded(model).map((prompt) => [prompt.name, prompt]));
  const definitions: string[] = [];
  // Printing one adds those that it calls to the map.
  for (const [name, local] of printer.prompts) {
    const inner = models.get(name);
    const options = inner && optionsOf(inner, isOneText(inner.body.steps) && "text: true");
    definitions.push(`const ${local} = ${identifiers.imported(RUNTIME, "definePrompt")}(${options});`);
  }

  const defined = new Set(printer.prompts.values());
  const imports = [...identifiers.imports]
    .flatMap(([from, names]) => Array.from(names.values(), (imported) => ({ from, ...imported })))
    .filter(({ isType, local }) => !isType && !defined.has(local))
    .sort((a, b) => (a.local < b.local ? -1 : 1));
  const appImports = imports
    .filter(({ from }) => from !== RUNTIME)
    .map(({ from, name, local }) => ({ from, name, local }));
  const fromRuntime = imports
    .filter(({ from }) => from === RUNTIME)
    .map(({ name, local }) => (name === local ? name : `${name} as ${local}`));
  const head = [
    `${GENERATED_MARK}. It checks the inputs and prints the prompt; --help says how.`,
    `import { ${fromRuntime.join(", ")} } from ${beside(RUNTIME_PATH)};`,
    ...(appImports.length > 0
      ? [`import { ${appImports.map(({ local }) => local).join(", ")} } from ${beside(APP_CODE_PATH)};`]
      : []),
  ];
  return { code: `${[head.join("\n"), ...definitions, run].join("\n\n")}\n`, appImports };
}
