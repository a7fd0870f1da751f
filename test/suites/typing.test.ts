// Every example template is typed one character at a time, in a seeded order of its lines.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { check } from "promptbars/build";
import { expect, onTestFinished, test } from "vitest";
import { chooser, seed } from "../support/random.js";
import { checkout, readFolder } from "../support/workspace.js";
import { startEditor } from "../language/editor.js";

const examples = Object.fromEntries(
  Object.entries(readFolder(join(checkout, "templates"))).map(([path, text]) => [`templates/${path}`, text]),
);

test("no half-typed text breaks the server, and the last diagnostics are those of check", async () => {
  const editor = await startEditor(examples);
  onTestFinished(() => editor.stop());
  const random = chooser(seed);
  const paths = Object.keys(examples).filter((path) => /\.prompt(?:\.hbs)?$/.test(path));
  const answers = { completion: 0, hover: 0 };
  const typed = {};

  for (const path of paths) {
    // A slip at the end, so that there are diagnostics to compare.
    typed[path] = `${readFileSync(join(editor.root, path), "utf8")}🎉 {{#if (eq 오타 1)}}{{> nowhere}}\n`;
    const lines = typed[path].split(/(?<=\n)/);
    // Most lines are typed in order, and some are filled in afterwards, between the others.
    const later = new Set(lines.map((_, index) => index).filter(() => random.chance(20)));
    const order = [...lines.keys()].sort((a, b) => later.has(a) - later.has(b));
    await editor.type(path, "");
    for (const [count, index] of order.entries()) {
      const line = order.slice(0, count).filter((done) => done < index).length;
      await editor.change(path, {
        range: { start: { line, character: 0 }, end: { line, character: 0 } },
        text: "\n",
      });
      let character = 0;
      for (const text of lines[index].slice(0, -1)) {
        const at = { line, character };
        await editor.change(path, { range: { start: at, end: at }, text });
        character += text.length;
        if (!random.chance(/[{#/.@(">]/.test(text) ? 40 : 5)) continue;
        // Hover at the end of a tag that is whole already, or else at the cursor.
        const ends = editor
          .textAt(path)
          .split("\n")
          .flatMap((row, number) =>
            Array.from(row.matchAll(/\w\}\}/g), ({ index: column }) => ({ line: number, character: column })),
          );
        const position = random.pick([at, ...ends]);
        const [completion, hover] = await Promise.all([
          editor.request("completion", path, { position: { line, character } }),
          editor.request("hover", path, { position }),
        ]);
        answers.completion += Math.sign(completion.items.length);
        answers.hover += Number(hover !== null);
      }
    }
  }

  const shown = [];
  for (const path of paths)
    for (const { range, code } of await editor.diagnostics(path))
      shown.push(
        [
          path,
          range.start.line + 1,
          range.start.character + 1,
          range.end.line + 1,
          range.end.character + 1,
          code,
        ].join(),
      );
  editor.write(typed);
  const { diagnostics } = await check({ cwd: editor.root });
  expect(shown.sort()).toEqual(
    diagnostics
      .map(({ file, line, column, endLine, endColumn, code }) =>
        [file, line, column, endLine, endColumn, code].join(),
      )
      .sort(),
  );
  expect(shown.length).toBeGreaterThan(paths.length);
  expect(Math.min(answers.completion, answers.hover)).toBeGreaterThan(30);
  expect(editor.problems()).toEqual([]);
});
