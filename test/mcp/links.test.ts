import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { resourceLink } from "promptbars";
import { fileResolver, resolveLinks } from "promptbars/mcp";
import { afterAll, describe, expect, test, vi } from "vitest";

const links = (...uris) => uris.map((uri) => ({ role: "user", content: resourceLink(uri) }));

test("links with a resolver become resources, in order, and the rest stay", async () => {
  const others = [
    { role: "system", content: "logs://not-a-link" },
    ...links("https://example.com/a", "constructor:x"),
  ];
  const resolvers = { "logs:": async (uri) => `from ${uri}`, bytes: () => new Uint8Array([0, 255]) };
  const resolved = await resolveLinks([...links("LOGS://a", "bytes:b"), ...others], { resolvers });
  expect(resolved.slice(0, 2).map(({ content }) => content.resource)).toEqual([
    { uri: "LOGS://a", mimeType: "text/plain", text: "from LOGS://a" },
    { uri: "bytes:b", mimeType: "application/octet-stream", blob: "AP8=" },
  ]);
  expect(resolved.slice(2)).toEqual(others);
});

test("a resolver is held to its time limit, and told when to stop", async () => {
  const signals = [];
  const resolvers = { slow: (_, { signal }) => new Promise(() => signals.push(signal)) };
  await expect(
    resolveLinks(links("slow:a"), { resolvers, limits: { resolverTimeoutMs: 20 } }),
  ).rejects.toThrow("A slow: resource took more than 20 ms.");
  const caller = new AbortController();
  const cancelled = resolveLinks(links("slow:a"), { resolvers, signal: caller.signal });
  caller.abort(new Error("left"));
  await expect(cancelled).rejects.toThrow("left");
  expect(signals.map(({ aborted }) => aborted)).toEqual([true, true]);
});

test("size is counted in bytes, and reading stops once the result is too large", async () => {
  const text = vi.fn(() => "눈눈눈");
  const resolve = (messages, limits) => resolveLinks(messages, { resolvers: { text }, limits });
  await expect(resolve(links("text:a"), { resourceBytes: 9 })).resolves.toHaveLength(1);
  await expect(resolve(links("text:a"), { resourceBytes: 8 })).rejects.toThrow("limit of 8 bytes");
  const many = links(...Array.from({ length: 1000 }, () => "text:a"));
  await expect(resolve(many, { resultBytes: 30 })).rejects.toThrow("The result is larger");
  expect(text.mock.calls.length).toBeLessThan(30);
});

describe("fileResolver", () => {
  const outer = mkdtempSync(join(tmpdir(), "promptbars-files-"));
  const root = join(outer, "root");
  afterAll(() => rmSync(outer, { recursive: true }));
  for (const folder of ["src", ".git"]) mkdirSync(join(root, folder), { recursive: true });
  const files = {
    "src/앱.ts": "let x;\r\n",
    "a.md": "# A",
    "a.png": new Uint8Array([137, 80]),
    "big.txt": "x".repeat(101),
  };
  for (const [name, content] of Object.entries(files)) writeFileSync(join(root, name), content);
  for (const name of ["../secret.txt", ".env", ".git/config"]) writeFileSync(join(root, name), "secret");
  symlinkSync(join(outer, "secret.txt"), join(root, "link.txt"));
  symlinkSync(join(root, ".env"), join(root, "env.txt"));
  symlinkSync(outer, join(root, "up"), "junction");

  const read = async (uri) => {
    const options = { resolvers: { file: fileResolver(root) }, limits: { resourceBytes: 100 } };
    return (await resolveLinks(links(uri), options))[0].content.resource;
  };

  test("reads text and binary files under its root", async () => {
    for (const uri of ["file:///src/앱.ts", "file:src/./앱.ts", `file:///${encodeURIComponent("src/앱.ts")}`])
      expect(await read(uri)).toEqual({ uri, mimeType: "text/plain", text: "let x;\r\n" });
    expect(await read("file:///a.md")).toMatchObject({ mimeType: "text/markdown", text: "# A" });
    expect(await read("file:///a.png")).toMatchObject({ mimeType: "image/png", blob: "iVA=" });
  });

  test.each([
    ["file:///../secret.txt", '".."'],
    ["file:///src/../a.md", '".."'],
    ["file:///%2e%2e%2fsecret.txt", '".."'],
    ["file:///src\\..\\..\\secret.txt", '".."'],
    ["file:///.env", "starts with a dot"],
    ["file:///.git/config", "starts with a dot"],
    ["file:///link.txt", "no such file"],
    ["file:///env.txt", "no such file"],
    ["file:///up/secret.txt", "no such file"],
    [`file://${join(outer, "secret.txt")}`, "no such file"],
    ["file:///src", "no such file"],
    ["file:///a.md%00", "no such file"],
    ["file:///%zz", "malformed"],
    ["file:///big.txt", "limit of 100 bytes"],
  ])("refuses case %#", async (uri, words) => {
    await expect(read(uri)).rejects.toThrow(words);
  });

  test("a call that is cancelled while the file opens does not end the process", () => {
    const script = `
      import { fileResolver } from "promptbars/mcp";
      const context = { signal: AbortSignal.abort(), maxBytes: 100 };
      await fileResolver(process.argv[1])("file:///a.md", context).catch(() => {});`;
    expect(
      spawnSync(process.execPath, ["--input-type=module", "-e", script, root], { encoding: "utf8" }),
    ).toMatchObject({ status: 0, stderr: "" });
  });

  test("a root that does not exist is an error at the start", () => {
    expect(() => fileResolver(join(outer, "nowhere"))).toThrow("nowhere");
  });
});
