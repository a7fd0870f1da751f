// The library as a server on each MCP framework.
import { join } from "node:path";
import { peerModules, peersLockfile, unlessCached } from "../support/peers.js";
import { type Command, run } from "../support/processes.js";
import { createProject, type Files, folderOf } from "../support/workspace.js";
import { destructured, wireText } from "./hand-written.js";
import { argumentsOf, CHOICES, isRequired, type Spec } from "./model.js";
import { resultFunction, zodShape } from "./sdk-servers.js";

export function fastmcpServer(specs: readonly Spec[]): Command {
  const additions = specs.map((spec) => {
    const list = argumentsOf(spec).map((argument) => ({
      name: argument.name,
      description: argument.description,
      required: isRequired(argument),
      enum: argument.kind === "choice" ? CHOICES : undefined,
    }));
    return `server.addPrompt({ name: "${spec.name}", description: "${spec.description}", arguments: ${JSON.stringify(list)}, load: async ${resultFunction(spec)} });`;
  });
  const source = `import { FastMCP } from "fastmcp";
const server = new FastMCP({ name: "bench", version: "1.0.0" });
${additions.join("\n")}
server.start({ transportType: "stdio" });\n`;
  return {
    cwd: createProject(`fastmcp-${specs.length}`, { "server.js": source }, peerModules()),
    args: ["server.js"],
  };
}

/** An xmcp prompt is one message, so the turns are joined. */
function xmcpPrompt(spec: Spec): string {
  const { name, description, turns } = spec;
  return `import { z } from "zod";
import type { InferSchema, PromptMetadata } from "xmcp";

export const schema = ${zodShape(spec)};
export const metadata: PromptMetadata = ${JSON.stringify({ name, title: name, description, role: "user" })};

export default function ${name}(${destructured(spec)}: InferSchema<typeof schema>) {
  return ${turns.map(wireText).join(' + "\\n\\n" + ')};
}\n`;
}

export function xmcpServer(specs: readonly Spec[]): Command {
  const config = {
    stdio: true,
    paths: { tools: false, prompts: true, resources: false },
    typescript: { skipTypeCheck: true },
  };
  const files: Files = {
    ...Object.fromEntries(specs.map((spec) => [`src/prompts/${spec.name}.ts`, xmcpPrompt(spec)])),
    "package.json": JSON.stringify({ name: "bench", version: "1.0.0" }),
    "tsconfig.json": JSON.stringify({
      compilerOptions: { target: "es2022", module: "commonjs" },
      include: ["src"],
    }),
    "xmcp.config.ts": `export default ${JSON.stringify(config)};\n`,
  };
  const name = `xmcp-${specs.length}`;
  const cwd = folderOf(name);
  const modules = peerModules();
  unlessCached(cwd, JSON.stringify([files, peersLockfile]), () => {
    console.error(`Building ${name}, which later runs reuse.`);
    createProject(name, files, modules);
    run({ cwd, args: [join(modules, "xmcp/dist/cli.js"), "build"] });
  });
  return { cwd, args: ["dist/stdio.js"] };
}
