// The half of a rename that is in the app's TypeScript and JavaScript.
import { ts } from "@ts-morph/common";
import { rangeOf } from "../../../diagnostics/locate.js";
import type { ParsedFiles } from "../../../workspace/app-types/compiler-host.js";
import { relativePath } from "../../../workspace/project/project.js";
import type { Workspace } from "../../../workspace/workspace.js";
import { appProgram, sourcesOf } from "../../app-program.js";
import type { Edit } from "../../document.js";
import { Refusal } from "../refusal.js";
import { type Replacement, replaced } from "../replace.js";
import { type Flow, flowsIn } from "./flows.js";
import { RenamedProperties } from "./follow.js";
import { replacementsIn } from "./mentions.js";
import { type AppRename, appSources, importedSources, namesPrompt, typeScriptPath } from "./sources.js";

type Imports = ReturnType<typeof appProgram>["imports"];

/** These files, and all that import one of them through any number of others. */
function withImporters(fileNames: readonly string[], imports: Imports): Set<string> {
  const importers = new Map<string | undefined, Set<string>>();
  for (const [importer, targets] of imports)
    for (const target of targets.values())
      importers.set(target, (importers.get(target) ?? new Set<string>()).add(importer));
  const reached = new Set(fileNames);
  for (const name of reached) for (const importer of importers.get(name) ?? []) reached.add(importer);
  return reached;
}

function exportedType(
  module: ts.SourceFile | undefined,
  name: string,
  checker: ts.TypeChecker,
): ts.Type | undefined {
  const moduleSymbol = module && checker.getSymbolAtLocation(module);
  const symbol = moduleSymbol && checker.tryGetMemberInModuleExports(name, moduleSymbol);
  if (!symbol) return undefined;
  return symbol.flags & ts.SymbolFlags.Value
    ? checker.getTypeOfSymbol(symbol)
    : checker.getDeclaredTypeOfSymbol(symbol);
}

function argumentIn(program: ts.Program, { prompt }: AppRename, name: string): ts.Symbol | undefined {
  const module = program.getSourceFile(prompt.module);
  return exportedType(module, prompt.argumentsType, program.getTypeChecker())?.getProperty(name);
}

/** In the renamed app, a value that still brings the old name to the prompt. An optional argument gives no type error. */
function leftBehind(after: ts.Program, files: ts.SourceFile[], rename: AppRename): ts.Node | undefined {
  const argument = argumentIn(after, rename, rename.to)?.declarations?.[0];
  const isLeft = ({ given, expected }: Flow): boolean =>
    given.property !== undefined &&
    !expected.property &&
    (expected.owner.getProperty(rename.to)?.declarations?.some((node) => node === argument) ?? false);
  return files
    .flatMap(({ fileName }) => after.getSourceFile(fileName) ?? [])
    .flatMap((file) => flowsIn(file, rename.from, after.getTypeChecker()))
    .find(isLeft)?.node;
}

/** The renamed app must have no type error that it did not have before. */
function refuseNewErrors(before: ts.Program, after: ts.Program, files: ts.SourceFile[], root: string): void {
  const lineOf = ({ file, start = 0 }: ts.Diagnostic): number =>
    (file?.getLineAndCharacterOfPosition(start).line ?? 0) + 1;
  const keyOf = (error: ts.Diagnostic): string => `${lineOf(error)} ${error.code}`;
  for (const file of files) {
    const errors = after.getSemanticDiagnostics(after.getSourceFile(file.fileName));
    const known = new Set(errors.length > 0 ? before.getSemanticDiagnostics(file).map(keyOf) : []);
    const error = errors.find((one) => !known.has(keyOf(one)));
    if (!error) continue;
    const message = ts.flattenDiagnosticMessageText(error.messageText, " ");
    throw new Refusal(
      `${relativePath(root, file.fileName)}:${lineOf(error)} would no longer compile: ${message}`,
    );
  }
}

export function renameInApp(rename: AppRename, workspace: Workspace): Edit[] {
  const { project, prompt, from } = rename;
  const app = appSources(rename, sourcesOf(workspace));
  if (app.size === 0) return [];
  const given = [...rename.unsaved, ...rename.generated];
  const texts = new Map([...given.map(([path, text]) => [typeScriptPath(path), text] as const), ...app]);
  const rootNames = [typeScriptPath(prompt.module), ...app.keys()];
  const parsed: ParsedFiles = new Map();
  const { program, imports } = appProgram(workspace, rootNames, { texts, parsed });
  const checker = program.getTypeChecker();
  for (const { fileName, text } of importedSources(program, rename)) app.set(fileName, text);

  const promptType = exportedType(program.getSourceFile(prompt.module), prompt.exportName, checker);
  const argument = argumentIn(program, rename, from)?.declarations?.[0];
  if (!argument || !promptType?.getProperty("render"))
    throw new Refusal(
      "TypeScript cannot resolve the generated code, so its callers are unknown. Is promptbars installed here?",
    );

  // A file is searched if it names the prompt and the argument, or can reach a property that is renamed.
  const renamed = new RenamedProperties(argument, rename);
  const naming = [...app].flatMap(([name, text]) => (namesPrompt(text, prompt) ? name : []));
  const spelling = naming.filter((name) => app.get(name)?.includes(from));
  const flows = new Map<ts.SourceFile, Flow[]>();
  for (let count = 0; count < renamed.reached().length;) {
    const homes = renamed.reached().map((node) => node.getSourceFile().fileName);
    count = homes.length;
    for (const name of [...withImporters(homes, imports), ...spelling]) {
      const file = app.has(name) ? program.getSourceFile(name) : undefined;
      if (file && !flows.has(file)) flows.set(file, flowsIn(file, from, checker));
    }
    for (const flow of [...flows.values()].flat()) renamed.follow(flow);
  }
  const searched = [...flows.keys()];
  const unsearched = [...renamed.declarations].find(
    (node) => node !== argument && !flows.has(node.getSourceFile()),
  );
  if (unsearched)
    renamed.refuse(unsearched, `"${from}" is written in a file that is not the app's to change.`);
  for (const file of naming.flatMap((name) => program.getSourceFile(name) ?? []))
    renamed.refuseHiddenImports(file, checker);
  for (const file of searched) {
    renamed.refuseSharedCalls(file, promptType, checker);
    renamed.refuseIndirectCalls(file, promptType, checker);
  }
  for (const flow of [...flows.values()].flat()) renamed.refuseIfUnseen(flow);

  const replacements = new Map<ts.SourceFile, Replacement[]>();
  for (const file of [argument.getSourceFile(), ...searched]) {
    const list = replacementsIn(file, renamed, promptType, checker, rename);
    replacements.set(file, list);
    texts.set(file.fileName, replaced(file.text, list));
  }
  const after = appProgram(workspace, rootNames, { texts, parsed }).program;
  refuseNewErrors(program, after, searched, project.root);
  const left = leftBehind(after, searched, rename);
  if (left) renamed.refuse(left, `the value would still have "${from}". Pass it by name first.`);
  return searched.flatMap((file) => {
    const source = { path: relativePath(project.root, file.fileName), text: file.text };
    return (replacements.get(file) ?? []).map(({ start, end, text }) => ({
      ...rangeOf({ source, start, end }),
      text,
    }));
  });
}
