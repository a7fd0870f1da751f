import { onTestFinished } from "vitest";
import { startProcess } from "../server/spawn.ts";
import { cli, makeProject } from "./project.ts";

export function temporaryProject(files) {
  const project = makeProject(files);
  onTestFinished(project.remove);
  return project;
}

export const runCli = ({ root }, ...args) => startProcess([cli, ...args], {}, process.execPath, root);

/** `promptbars dev` on a free port, until the test ends. */
export async function startDev(project, ...flags) {
  const dev = runCli(project, "dev", "--port", "0", ...flags);
  const [, origin] = await dev.printed(/Preview +(\S+)\/\n/);
  return { ...project, ...dev, origin };
}
