// Keeps formatters off templates, whose white space is part of the prompt, and off what `check` compares byte for byte.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import ignore from "ignore";
import { applyEdits, modify, parse, type ParseError } from "jsonc-parser";
import { SKILL_TARGETS } from "../../compiler/targets/skill/hosts.js";
import { isList, isRecord } from "../../runtime/schema.js";
import { isInside } from "../../workspace/files/disk.js";
import { dependsOn, enclosingPackages, readManifest } from "../../workspace/project/manifest.js";
import { type Project, relativePath } from "../../workspace/project/project.js";
import { UsageError } from "../../workspace/usage-error.js";
import { type Edit, saveEdits } from "./save-edits.js";

const TEMPLATES = "*.prompt.hbs";
const OUTPUT = ["index.ts", "server.ts", "prompts", "runtime"];

/** The files and folders that `generate` writes, from `folder`. An output folder that holds other code is not named whole. */
function generatedPaths({ root, out }: Project, folder: string): string[] {
  const isShared = existsSync(out) && readdirSync(out).some((name) => !OUTPUT.includes(name));
  return [
    ...(isShared ? OUTPUT.map((name) => join(out, name)) : [out]),
    ...SKILL_TARGETS.map((target) => join(root, `.${target}/skills`)),
  ]
    .filter((path) => isInside(folder, path))
    .map((path) => relativePath(folder, path));
}

const escapeGlob = (path: string): string => path.replace(/[\\*?[\]{}]/g, "\\$&");

/** In the syntax of `.gitignore`, and only those that `present` does not cover. */
function missingPatterns(present: readonly string[], paths: readonly string[]): string[] {
  const matcher = ignore().add(present);
  const isCovered = (path: string): boolean => matcher.ignores(path.endsWith(".ts") ? path : `${path}/a.ts`);
  return [
    ...(matcher.ignores("any/any.prompt.hbs") ? [] : [TEMPLATES]),
    ...paths.filter((path) => !isCovered(path)).map((path) => `/${escapeGlob(path)}`),
  ];
}

const lineEndOf = (text: string): string => (text.includes("\r\n") ? "\r\n" : "\n");

const bytesOf = (path: string): Buffer => (existsSync(path) ? readFileSync(path) : Buffer.alloc(0));

function prettierEdit(folder: string, paths: readonly string[]): Edit | undefined {
  const path = join(folder, ".prettierignore");
  const bytes = bytesOf(path);
  const text = bytes.toString();
  const patterns = missingPatterns(text.split(/\r?\n/), paths);
  if (patterns.length === 0) return undefined;
  const gap = text === "" ? [] : text.endsWith("\n") ? [""] : ["", ""];
  const lines = [...gap, "# promptbars: formatting would change the prompts", ...patterns, ""];
  // What is there need not be UTF-8.
  return { path, text: Buffer.concat([bytes, Buffer.from(lines.join(lineEndOf(text)))]) };
}

/** Adds to a list in a JSON config, and keeps its comments and indentation. */
function appendTo(
  path: string,
  key: string,
  itemsFor: (present: readonly unknown[]) => unknown[],
): Edit | undefined {
  const original = bytesOf(path)
    .toString()
    .replace(/^\ufeff/, "")
    .replace(/^\s*$/, "{}\n");
  const errors: ParseError[] = [];
  const config: unknown = parse(original, errors, { allowTrailingComma: true });
  const present = isRecord(config) && (config[key] ?? []);
  if (errors.length > 0 || !isList(present))
    throw new UsageError(
      `${path} is not valid, so "${key}" cannot be added to. Mend it, and run init again.`,
    );
  const indent = /^[ \t]+(?=")/m.exec(original)?.[0] ?? "\t";
  const formattingOptions = {
    insertSpaces: !indent.includes("\t"),
    tabSize: indent.length,
    eol: lineEndOf(original),
  };
  const text = itemsFor(present).reduce<string>(
    (json, item) => applyEdits(json, modify(json, [key, -1], item, { formattingOptions })),
    original,
  );
  return text === original ? undefined : { path, text };
}

const oxfmtEdit = (path: string, paths: readonly string[]): Edit | undefined =>
  appendTo(path, "ignorePatterns", (present) => missingPatterns(present.map(String), paths));

/** An override, since a list under `files` would replace that of a config which this one extends. */
function biomeEdit(path: string, folder: string, paths: readonly string[]): Edit | undefined {
  const isFirstMajor = String(
    readManifest(join(folder, "node_modules/@biomejs/biome"))["version"],
  ).startsWith("1.");
  const [globsKey, sorter] = isFirstMajor ? ["include", "organizeImports"] : ["includes", "assist"];
  const off = { enabled: false };
  return appendTo(path, "overrides", (present) => {
    const covered = present.flatMap((override) => (isRecord(override) ? override[globsKey] : []));
    const globs = [
      `**/${TEMPLATES}`,
      ...paths.map((own) => escapeGlob(own) + (own.endsWith(".ts") ? "" : "/**")),
    ];
    const missing = globs.filter((glob) => !covered.includes(glob));
    // The linter's fixes rewrite files too.
    return missing.length > 0 ? [{ [globsKey]: missing, formatter: off, linter: off, [sorter]: off }] : [];
  });
}

function editsIn(folder: string, project: Project, isHome: boolean): (Edit | undefined)[] {
  const paths = generatedPaths(project, folder);
  const [manifest, names] = [readManifest(folder), readdirSync(folder)];
  const config = (pattern: RegExp): string | undefined => {
    const name = names.find((candidate) => pattern.test(candidate));
    return name && join(folder, name);
  };
  const oxfmt = config(/^\.oxfmtrc\.jsonc?$/);
  const biome = config(/^\.?biome\.jsonc?$/);
  // Biome looks for its config upwards, so only the outermost package may be given a new one.
  const needsBiomeConfig = dependsOn(manifest, "@biomejs/biome") && enclosingPackages(folder).length === 1;
  const biomeConfig = biome ?? (needsBiomeConfig ? join(folder, "biome.json") : undefined);
  const needsIgnoreFile =
    dependsOn(manifest, "prettier") ||
    existsSync(join(folder, "node_modules/prettier")) ||
    "prettier" in manifest ||
    config(/^(?:\.prettier|prettier\.config\.)/) ||
    // oxfmt reads the file too.
    (!oxfmt && dependsOn(manifest, "oxfmt")) ||
    // An editor's own Prettier formats on save with none installed.
    (isHome && !oxfmt && !biomeConfig);
  return [
    needsIgnoreFile ? prettierEdit(folder, paths) : undefined,
    oxfmt ? oxfmtEdit(oxfmt, paths) : undefined,
    biomeConfig ? biomeEdit(biomeConfig, folder, paths) : undefined,
  ];
}

/** Gives the files that it has added to. */
export function keepFormattersOff(project: Project, home: string): string[] {
  const edits = enclosingPackages(home)
    .flatMap((folder) => editsIn(folder, project, folder === home))
    .filter((edit) => edit !== undefined);
  saveEdits(edits);
  return edits.map(({ path }) => path);
}
