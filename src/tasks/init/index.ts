// Sets a project up. It adds files, one script and lines in formatters' settings, and changes nothing that is there.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { GENERATED_MARK } from "../../compiler/targets/generated-mark.js";
import { isRecord } from "../../runtime/schema.js";
import type { Config } from "../../workspace/project/config.js";
import { scanTemplates } from "../../workspace/files/disk.js";
import {
  openProject,
  type Project,
  type ProjectOptions,
  relativePath,
} from "../../workspace/project/project.js";
import { configText } from "./config-text.js";
import { adviceFor, aliasOf, configPath, fitSettings, readApp } from "./fit.js";
import { keepFormattersOff } from "./formatters.js";
import { saveEdits } from "./save-edits.js";

const STARTER = `---
description: Greet someone by name
arguments:
  - name: name
    description: Who to greet
    required: true
  - name: tone
    enum: [warm, formal]
    default: warm
examples:
  formal: { name: Ada, tone: formal }
---
{{role "system"}}
You write {{tone}} greetings of one sentence.

{{role "user"}}
Greet {{name}}.
`;

export interface InitResult {
  project: Project;
  /** What was added, in words. */
  created: string[];
  /** The npm script that generates. */
  script: string;
  /** Whether the library holds the starter prompt. */
  starter: boolean;
  /** The output folder by one of the tsconfig's `paths`, such as `@/generated`. */
  alias: string | undefined;
  /** What stands between the user and running the generated code. */
  advice: string | undefined;
  /** What the user's own config must say, for later commands to use the folders that were asked for. */
  missingSettings: string[];
}

/** Adds the script in the file's own indentation and line ends. `codegen` may be another tool's. */
function addScript(path: string): { script: string; isNew: boolean } {
  const text = new TextDecoder().decode(readFileSync(path));
  const parsed: unknown = JSON.parse(text);
  const manifest = isRecord(parsed) ? parsed : {};
  const scripts = isRecord(manifest["scripts"]) ? manifest["scripts"] : {};
  const existing = Object.keys(scripts).find((name) =>
    /^promptbars generate(?!.*--watch)/.test(String(scripts[name])),
  );
  if (existing) return { script: existing, isNew: false };
  let script = "codegen";
  while (script in scripts) script += ":prompts";
  const updated = JSON.stringify(
    { ...manifest, scripts: { ...scripts, [script]: "promptbars generate" } },
    null,
    /^[ \t]+/m.exec(text)?.[0] ?? 2,
  );
  saveEdits([{ path, text: `${updated}\n`.replaceAll("\n", text.includes("\r\n") ? "\r\n" : "\n") }]);
  return { script, isNew: true };
}

function hasGenerated(out: string): boolean {
  const index = join(out, "index.ts");
  return existsSync(index) && readFileSync(index, "utf8").includes(GENERATED_MARK);
}

export async function initProject(options: ProjectOptions): Promise<InitResult> {
  const created: string[] = [];
  const { root, cwd, configFile, templates, out } = await openProject(options);
  const create = (path: string, text: string): void => {
    if (existsSync(path)) return;
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text, { flag: "wx" });
    created.push(relativePath(cwd, path));
  };

  const home = existsSync(join(root, "package.json")) ? root : cwd;
  create(join(home, "package.json"), `${JSON.stringify({ private: true, type: "module" }, null, 2)}\n`);
  const { script, isNew } = addScript(join(home, "package.json"));
  if (isNew) created.push(`the script "${script}" to package.json`);

  const app = readApp(home);
  if (!configFile) {
    // The app may import code that has been generated already, so that stays where and as it is.
    const settings: Config = hasGenerated(out) ? {} : fitSettings(app);
    if (options.templates) settings.templates = relativePath(home, templates);
    if (options.out) settings.out = relativePath(home, out);
    const path = join(home, configPath(app, settings));
    if (Object.keys(settings).length > 0) create(path, await configText(settings, path));
  }
  const starter = join(templates, "hello.prompt.hbs");
  if (!existsSync(templates) || scanTemplates(templates, "").length === 0) create(starter, STARTER);

  const project = await openProject(options);
  for (const path of keepFormattersOff(project, home))
    created.push(`templates and generated files to what ${relativePath(cwd, path)} leaves alone`);
  const [alias, advice] = [aliasOf(app, project.out), adviceFor(app, project)];
  const withoutFlags = configFile && (options.templates || options.out) && (await openProject({ cwd: home }));
  const missingSettings = (["templates", "out"] as const)
    .filter((key) => withoutFlags && withoutFlags[key] !== project[key])
    .map((key) => `${key}: ${JSON.stringify(relativePath(home, project[key]))}`);
  return { project, created, script, starter: existsSync(starter), alias, advice, missingSettings };
}
