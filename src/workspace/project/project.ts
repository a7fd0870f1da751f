import { existsSync, readFileSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import type { Layout } from "../../compiler/host.js";
import type { ImportListener } from "../load/import-module.js";
import type { Config } from "./config.js";
import { findConfig, hasConfig, readConfig } from "./read-config.js";
import { UsageError } from "../usage-error.js";

export interface ProjectOptions {
  /** The folder of prompt files. By default the config's, or `templates`. */
  templates?: string | undefined;
  /** The folder for generated code. By default the config's, or `generated`. */
  out?: string | undefined;
  importExtension?: Config["importExtension"] | undefined;
  /** The hosts to write skills for. By default the config's, or none. */
  skills?: Config["skills"] | undefined;
  /** What relative paths start from. By default the working directory. */
  cwd?: string | undefined;
}

/** Paths here are absolute; those in `layout` are relative to `root`. */
export interface Project {
  cwd: string;
  root: string;
  templates: string;
  out: string;
  /** From package.json. */
  name: string | undefined;
  configFile: string | undefined;
  config: Config;
  layout: Layout;
  /** Set for a copy of a git commit, all of whose files are tracked. */
  isCheckout?: boolean;
}

function nearestFolder(start: string, matches: (folder: string) => boolean): string | undefined {
  for (let folder = start; ; folder = dirname(folder)) {
    if (matches(folder)) return folder;
    if (dirname(folder) === folder) return undefined;
  }
}

/** With forward slashes on every system. */
export function relativePath(from: string, to: string): string {
  return relative(from, to).replaceAll(sep, "/") || ".";
}

const hasPackage = (folder: string): boolean => existsSync(join(folder, "package.json"));

export const packageFolderOf = (start: string): string | undefined => nearestFolder(start, hasPackage);

/** A config that says `templates: "."` stands among the templates. */
const rootOf = (templates: string): string =>
  hasPackage(templates) && hasConfig(templates)
    ? templates
    : (packageFolderOf(dirname(templates)) ?? dirname(templates));

function packageName(root: string): string | undefined {
  const path = join(root, "package.json");
  if (!existsSync(path)) return undefined;
  try {
    const manifest: unknown = JSON.parse(new TextDecoder().decode(readFileSync(path)));
    return typeof manifest === "object" &&
      manifest !== null &&
      "name" in manifest &&
      typeof manifest.name === "string"
      ? manifest.name
      : undefined;
  } catch (error) {
    throw new UsageError(`${path} is not valid JSON.`, { cause: error });
  }
}

/** `here` is the project that the caller stands in, and `base` the one whose config applies. */
export function locateProject(cwd: string, templates: string | undefined): { here: string; base: string } {
  const packageFolder = packageFolderOf(cwd);
  // A command works from any folder of a project, but a templates folder right here is meant, if the project has no config.
  const here =
    packageFolder &&
    (hasConfig(packageFolder) ||
      !existsSync(join(cwd, "templates")) ||
      existsSync(join(packageFolder, "templates")))
      ? packageFolder
      : cwd;
  return { here, base: templates ? rootOf(resolve(cwd, templates)) : here };
}

/** `listener` is told of the files that the result depends on, such as those that the config imports. */
export async function openProject(options: ProjectOptions = {}, listener?: ImportListener): Promise<Project> {
  const cwd = resolve(options.cwd ?? ".");
  const given = (path: string | undefined): string | undefined => path && resolve(cwd, path);
  const { here, base } = locateProject(cwd, options.templates);
  const configFile = findConfig(base);
  const config = configFile ? await readConfig(configFile, { root: base, listener }) : {};
  const configured = (path: string | undefined): string | undefined => path && resolve(base, path);

  const templates = given(options.templates) ?? configured(config.templates) ?? join(base, "templates");
  // A config's code may import the output, so its place cannot depend on where the caller stands.
  const out = given(options.out) ?? configured(config.out) ?? join(configFile ? base : here, "generated");
  const root = rootOf(templates);
  for (const key of ["types", "helpers"] as const) {
    const path = configured(config[key]);
    if (!path || existsSync(path)) continue;
    listener?.onMissing(() => existsSync(path));
    throw new UsageError(`${configFile}: "${key}" names ${config[key]}, which does not exist.`);
  }
  listener?.onFile(join(root, "package.json"));
  const name = packageName(root);
  const targets = [...new Set(options.skills ?? config.skills)].sort();
  const layout: Layout = {
    templates: relativePath(root, templates),
    out: relativePath(root, out),
    importExtension: options.importExtension ?? config.importExtension ?? ".js",
    copiesRuntime: config.runtime === "copy",
    helpersModule: relativePath(root, configured(config.helpers) ?? join(templates, "helpers.ts")),
    typesModule: relativePath(root, configured(config.types) ?? join(templates, "types.ts")),
    skills: targets.length > 0 ? { targets, project: name } : undefined,
  };
  return { cwd, root, templates, out, name, configFile, config, layout };
}
