import { posix } from "node:path";
import type { Definition } from "../../../runtime/render.js";
import { templateSignature } from "../../declare/template-signature.js";
import type { Layout } from "../../host.js";
import { hasBlocks, isOneText } from "../../model/step.js";
import type { PromptModel } from "../../model/prompt.js";
import type { ModuleNames } from "../../names.js";
import type { PromptModule } from "./module-parts.js";
import { argumentsDeclaration, runtimeArguments, valuesDeclaration } from "./arguments.js";
import { printGuard } from "./guard.js";
import { printHandler, resultType } from "./handler.js";
import { Identifiers, type Import, RUNTIME, runtimeSpecifier, specifier } from "./identifiers.js";
import { printValue, quote } from "./literals.js";
import { printOutput } from "./output.js";
import { printReader } from "./schema-options.js";
import { printAlias, printConstantHead, printFile, printImport } from "./source-file.js";
import { unmarked } from "./type-only.js";
import { typePrinter } from "./types.js";

type Options = Record<keyof PromptModel["info"], unknown> & { [Key in keyof Definition]?: unknown };

function optionsOf({ info, signature, output, metadata, body }: PromptModel): Options {
  const { title, description, version, icons, scopes } = info;
  return {
    title,
    description,
    version,
    icons,
    scopes,
    arguments: signature.arguments.length > 0 ? runtimeArguments(signature) : undefined,
    additionalArguments: signature.open || undefined,
    text: isOneText(body.steps) || undefined,
    outputSchema: output?.schema,
    metadata: Object.keys(metadata).length > 0 ? metadata : undefined,
  };
}

/** Written out, so that checking a caller never has to infer it from the definition. */
function promptType(
  model: PromptModel,
  names: ModuleNames,
  metadata: string | undefined,
  identifiers: Identifiers,
): string {
  const parameters = [names.argumentsType];
  if (hasBlocks(model.body.steps) || metadata) parameters.push(resultType(model, identifiers));
  if (metadata) parameters.push(`typeof ${metadata}`);
  const text = isOneText(model.body.steps)
    ? ` & ${identifiers.imported(RUNTIME, "WithText", true)}<${names.argumentsType}>`
    : "";
  return `${identifiers.imported(RUNTIME, "Prompt", true)}<${parameters.join(", ")}>${text}`;
}

const importsFrom = (from: string, identifiers: Identifiers): Import[] =>
  [...(identifiers.imports.get(from)?.values() ?? [])].sort((a, b) =>
    a.name.toLowerCase() < b.name.toLowerCase() ? -1 : 1,
  );

const bindingsOf = (from: string, identifiers: Identifiers): string =>
  importsFrom(from, identifiers)
    .flatMap(({ name, local, isType }) => (isType ? [] : `${name}: ${local}`))
    .join();

export function emitPromptModule(model: PromptModel, names: ModuleNames, layout: Layout): PromptModule {
  const identifiers = new Identifiers();
  // Arguments choose first, so that they keep their own names.
  for (const variable of model.body.variables.values()) identifiers.of(variable);
  for (const name of [names.exportName, names.argumentsType, names.outputType, "Date"])
    identifiers.reserve(name);

  const helpers = `./${layout.helpersModule}`;
  const types = typePrinter(identifiers, "argument");
  const signature = templateSignature(model.signature);
  const valuesType = signature === model.signature ? undefined : identifiers.claim("Values");
  const declarations = [
    argumentsDeclaration(names.argumentsType, model.signature, types, identifiers),
    ...(valuesType
      ? [valuesDeclaration(valuesType, names.argumentsType, signature, types, identifiers)]
      : []),
    ...types.aliases.map(({ name, type }) => printAlias(name, type)),
  ];
  const output = model.output && printOutput(model.output, names.outputType, identifiers);
  declarations.push(...(output?.declarations ?? []));
  const options = optionsOf(model);
  // A constant of its own gives the metadata a type that can be named.
  const metadata = Object.keys(model.metadata).length > 0 ? identifiers.claim("metadata") : undefined;
  if (metadata) declarations.push(`const ${metadata} = ${printValue(model.metadata, "")} as const;`);
  const optionLines = Object.entries(options).flatMap(([key, value]) => {
    // `output` gives the schema. It is among the options only for those who load them without code.
    if (value === undefined || key === "outputSchema") return [];
    if (key === "metadata") return metadata === key ? `  ${key},\n` : `  ${key}: ${metadata},\n`;
    // The handler names its own type, so `tsc` is spared inferring one from this literal.
    const widened = key === "arguments" ? ` as ${identifiers.imported(RUNTIME, "Argument", true)}[]` : "";
    return `  ${key}: ${printValue(value, "  ")}${widened},\n`;
  });
  const type = promptType(model, names, metadata, identifiers) + (output ? ` & ${output.type}` : "");
  const reader = printReader(model.signature, identifiers);
  const codeOptions = unmarked(
    (reader ? `  reader: ${reader},\n` : "") + (output ? `  output: ${output.code},\n` : ""),
  );
  // Before the handler adds its own.
  const codeImports = (codeOptions.text ? [...identifiers.imports.keys()] : []).flatMap((from) => {
    const bindings = bindingsOf(from, identifiers);
    return bindings ? [{ from, bindings }] : [];
  });
  const prompts = new Map<string, string>();
  const handler = printHandler({ ...model, signature }, valuesType ?? names.argumentsType, {
    identifiers,
    helpers,
    out: layout.out,
    prompts,
  });
  // Only a handler that reads its arguments one by one applies their defaults itself.
  const guard =
    reader || identifiers.has(model.body.allArguments) ? undefined : printGuard(model, identifiers);
  if (guard) optionLines.push(`  guard: ${guard},\n`);
  const call = `/* @__PURE__ */ ${identifiers.imported(RUNTIME, "definePrompt")}(${quote(model.name)}, {`;

  const folder = posix.join(layout.out, "prompts");
  const imports = [...new Set([RUNTIME, ...[...identifiers.imports.keys()].sort()])].map((from) =>
    printImport(
      from === RUNTIME
        ? runtimeSpecifier(folder, layout)
        : from.startsWith("./")
          ? specifier(from, folder, layout)
          : from,
      importsFrom(from, identifiers),
    ),
  );
  const opening = printFile(model.path, [
    imports.join("\n"),
    ...declarations,
    printConstantHead(names.exportName, model.info.description ?? model.info.title, type) + call,
  ]);
  return {
    head: `${opening}${optionLines.join("")}${codeOptions.text}  handler: `,
    optionsStart: opening.length,
    options: JSON.stringify(options),
    ...(codeOptions.text && { codeOptions: { ...codeOptions, imports: codeImports } }),
    handler: {
      runtime: bindingsOf(RUNTIME, identifiers),
      helpers: bindingsOf(helpers, identifiers),
      ...unmarked(handler),
      ...(prompts.size > 0 && { prompts: Array.from(prompts, ([name, local]) => ({ name, local })) }),
    },
    typeExports: [names.argumentsType, ...(model.output ? [names.outputType] : [])],
  };
}
