import { basename, dirname } from "node:path";
import { agentSetups, describeSetups } from "../../tasks/init/coding-agents.js";
import { initProject } from "../../tasks/init/index.js";
import { relativePath } from "../../workspace/project/project.js";
import { type CommonFlags, enterProject } from "../project.js";
import { EXIT, painter, print, printJson } from "../terminal.js";

export default async function init(flags: CommonFlags): Promise<number> {
  const { project, created, script, starter, alias, advice, missingSettings } = await initProject(
    enterProject(flags),
  );
  const serverName = project.name ?? "prompts";
  const server = {
    command: "node",
    args: [process.argv[1] ?? "", "serve", "--templates", project.templates],
  };
  const mcpConfig = { mcpServers: { [serverName]: server } };
  const agents = agentSetups(serverName, server);
  if (flags.format === "json") {
    printJson({ created, script, advice, missingSettings, mcpConfig, agents });
    return EXIT.success;
  }
  const paint = painter(process.stdout);
  const { importExtension, copiesRuntime } = project.layout;
  // App code stands beside the output: in `src/`, where the tsconfig has one.
  const folder = relativePath(project.cwd, dirname(project.out));
  const where = alias ? "any file" : `a file in ${folder === "." ? "this folder" : `${folder}/`}`;
  const from = (module: string): string =>
    `${alias ?? `./${basename(project.out)}`}/${module}${importExtension === "none" ? "" : importExtension}`;
  const index = from("index");
  const copyNote = [
    `   Generated code carries its own runtime, so promptbars can stay a dev dependency.`,
    `   In app code, import from "${from("runtime/index")}" in place of "promptbars",`,
    `   and from "${from("runtime/providers")}" in place of "promptbars/providers".\n`,
  ];
  const call = [
    `2. Call the prompt. From ${where}:\n`,
    `     import { hello } from "${index}";`,
    `     const messages = hello.render({ name: "Ada" });\n`,
    `   or from here: npx promptbars render hello --arg name=Ada\n`,
  ];
  print(
    [
      ...(created.length > 0
        ? created.map((what) => `${paint("green", "Added")} ${what}`)
        : ["Everything is set up already."]),
      `\n${paint("bold", "Next steps")}\n`,
      missingSettings.length > 0
        ? `1. Put ${missingSettings.join(" and ")} in your config, and generate the typed modules: npm run ${script}\n`
        : `1. Generate the typed modules: npm run ${script}\n`,
      ...(starter ? call : [`2. Import your prompts from "${index}", in ${where}.\n`]),
      ...(copiesRuntime ? copyNote : []),
      ...(advice ? [`   ${advice}\n`] : []),
      `3. ${describeSetups(agents)}`,
      JSON.stringify(mcpConfig, null, 2),
    ].join("\n"),
  );
  return EXIT.success;
}
