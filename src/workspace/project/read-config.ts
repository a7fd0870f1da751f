import { existsSync } from "node:fs";
import { join } from "node:path";
import { SKILL_TARGETS } from "../../compiler/targets/skill/hosts.js";
import { isRecord } from "../../runtime/schema.js";
import {
  aFunction,
  anObject,
  aString,
  either,
  group,
  listOf,
  oneOf,
  rule,
  type Rules,
  settingsProblem,
  wholeNumber,
} from "../../settings/rules.js";
import type { Config, RunSettings } from "./config.js";
import { importModule, type ImportOptions } from "../load/import-module.js";
import { UsageError } from "../usage-error.js";

const aPath = rule("a path", (value) => typeof value === "string" && value !== "");

const aTypeScriptFile = rule(
  "the path of a TypeScript file",
  (value) => typeof value === "string" && /\.[cm]?tsx?$/.test(value),
);

const rules: Rules<Config> = {
  templates: aPath,
  out: aPath,
  types: aTypeScriptFile,
  helpers: aTypeScriptFile,
  importExtension: oneOf(".js", ".ts", "none"),
  runtime: oneOf("package", "copy"),
  skills: listOf(oneOf(...SKILL_TARGETS)),
  allowFiles: listOf(aPath),
  // Its keys are checked when a server starts, since a function gives them only then.
  server: either(anObject, aFunction),
  // Node's `fetch` gives up by itself after five minutes.
  run: group<RunSettings>({
    baseURL: aString,
    apiKey: aString,
    model: aString,
    timeoutMs: wholeNumber(1, 300_000),
  }),
};

/** `src/` is for projects whose `rootDir` would keep the generated server from importing a config in the root. */
export function configCandidates(root: string): string[] {
  return ["", "src"].flatMap((folder) =>
    [".ts", ".mts", ".mjs", ".js"].map((extension) => join(root, folder, `promptbars.config${extension}`)),
  );
}

export const hasConfig = (root: string): boolean => configCandidates(root).some((path) => existsSync(path));

export function findConfig(root: string): string | undefined {
  const [found, ...others] = configCandidates(root).filter((path) => existsSync(path));
  // tsc may have put its JavaScript beside the first.
  const rival = found && others.find((path) => path !== found.replace(/ts$/, "js"));
  if (rival) throw new UsageError(`There are two configs, ${found} and ${rival}. Remove one of them.`);
  return found;
}

function assertConfig(config: unknown, path: string): asserts config is Config {
  if (!isRecord(config)) throw new UsageError(`${path} must end in \`export default defineConfig({ … })\`.`);
  const problem = settingsProblem(config, rules);
  if (problem) throw new UsageError(`${path}: ${problem}`);
}

export async function readConfig(path: string, options: ImportOptions): Promise<Config> {
  const config = (await importModule(path, options))["default"];
  assertConfig(config, path);
  return config;
}
