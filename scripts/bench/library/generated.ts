import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { buildModule } from "../support/workspace.js";
import type { Spec, TextMessage, Values } from "./model.js";

interface TextPrompt {
  render(values: Values): TextMessage[];
}

/** Loads the modules that `generate` wrote in a project. */
export async function importGenerated(project: string): Promise<(spec: Spec) => TextPrompt> {
  const file = await buildModule(project, "generated/index.ts");
  const { prompts }: { prompts: Record<string, TextPrompt> } = await import(pathToFileURL(file).href);
  return ({ name }) => prompts[name] ?? assert.fail(`${name} was not generated.`);
}
