import { join } from "node:path";
import { initProject } from "../../project/init.js";
import { relativePath } from "../../project/project.js";
import type { CommonFlags } from "../report.js";
import { EXIT, painter, printJson } from "../terminal.js";

export default async function init(flags: CommonFlags): Promise<number> {
  const { project, created, script, starter } = await initProject(flags);
  const mcpConfig = {
    mcpServers: {
      [project.name ?? "prompts"]: {
        command: "node",
        args: [process.argv[1], "serve", "--templates", project.templates],
      },
    },
  };
  if (flags.format === "json") {
    printJson({ created, script, mcpConfig });
    return EXIT.success;
  }
  const paint = painter(process.stdout);
  const { importExtension } = project.layout;
  const index = relativePath(
    project.cwd,
    join(project.out, `index${importExtension === "none" ? "" : importExtension}`),
  );
  const call = [
    `2. Call the prompt. From a file in this folder:\n`,
    `     import { hello } from "./${index}";`,
    `     const messages = hello.render({ name: "Ada" });\n`,
    `   or from here: npx promptbars render hello --arg name=Ada\n`,
  ];
  console.log(
    [
      ...(created.length > 0
        ? created.map((what) => `${paint("green", "Added")} ${what}`)
        : ["Everything is set up already."]),
      `\n${paint("bold", "Next steps")}\n`,
      `1. Generate the typed modules: npm run ${script}\n`,
      ...(starter ? call : [`2. Import your prompts from "./${index}".\n`]),
      "3. To use the prompts in an MCP client, add this to its config:\n",
      JSON.stringify(mcpConfig, null, 2),
    ].join("\n"),
  );
  return EXIT.success;
}
