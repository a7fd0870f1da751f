import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const cli = fileURLToPath(new URL("../../dist/cli.js", import.meta.url));

/** A project of these files in a temporary folder. */
export function makeProject(files) {
  const root = mkdtempSync(join(tmpdir(), "promptbars-dev-"));
  function save(path, content) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
  save("package.json", '{ "name": "team-prompts", "type": "module" }');
  for (const [path, content] of Object.entries(files)) save(path, content);
  return { root, save, remove: () => rmSync(root, { recursive: true, force: true, maxRetries: 3 }) };
}

/** Prompts `team-0-task-0` and on, fifty to a folder. */
export function manyPrompts(count) {
  const template = (index) =>
    `---\ndescription: Task number ${index}\narguments:\n  - { name: topic, required: true }\n` +
    `examples:\n  first: { topic: tides }\n---\n{{role "system"}}\nBe brief.\n{{role "user"}}\nTask ${index}: {{topic}}`;
  return Object.fromEntries(
    Array.from({ length: count }, (_, index) => [
      `templates/team-${Math.floor(index / 50)}/task-${index}.prompt.hbs`,
      template(index),
    ]),
  );
}
