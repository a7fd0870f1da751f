import { statSync, utimesSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { expect, onTestFinished, test, vi } from "vitest";
import { KnownDigests } from "../../src/workspace/files/known-digests.js";
import { workspace } from "../support/workspace.js";

/** Has every file seem a minute older. */
function aMinuteLater() {
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 60_000 });
  onTestFinished(() => void vi.useRealTimers());
}

test("a file is read each time while it is new, and once after that", () => {
  const digests = new KnownDigests(workspace({ "a.txt": "A" }).root, new Map(), () => {});
  const read = vi.fn(() => "digest");
  const twice = () => [digests.of("a.txt", read), digests.of("a.txt", read), read.mock.calls.length];
  expect(twice()).toEqual(["digest", "digest", 2]);
  aMinuteLater();
  expect(twice()).toEqual(["digest", "digest", 3]);
});

test("a file that was known to add to no type is seen once it does", async () => {
  const space = workspace({
    "src/user.ts": "export interface User { name: string }",
    "src/other.ts": "export {};",
    "templates/p.prompt": "---\ninput: { schema: 'import(\"../src/user.js\").User' }\n---\n{{json this}}",
  });
  aMinuteLater();
  await space.generate();
  space.write({
    "src/other.ts": 'export {};\ndeclare module "./user.js" { interface User { age: number } }',
  });
  await space.generate();
  expect(space.read("generated/prompts/p.ts")).toContain('name: "age"');
});

test("an edit that keeps a file's size and its time of modification is seen", async () => {
  const space = workspace({ "templates/a.prompt": "One", "templates/b.prompt": "One" });
  await space.generate();
  const paths = ["templates/a.prompt", "generated/prompts/b.ts"];
  const backdate = () => paths.forEach((path) => utimesSync(space.path(path), 1000, 1000));
  backdate();
  aMinuteLater();
  expect((await space.generate()).written).toEqual([]);
  // The file system's own clock must move on, as it would have in that minute.
  await setTimeout(30);
  for (const path of paths) space.write({ [path]: space.read(path).replace("One", "Two") });
  backdate();
  expect(statSync(space.path(paths[0])).mtimeMs).toBe(1_000_000);
  expect((await space.generate()).written).toEqual(["generated/prompts/a.ts", "generated/prompts/b.ts"]);
});
