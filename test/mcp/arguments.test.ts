import fc from "fast-check";
import { definePrompt } from "promptbars";
import { getPrompt, toWireArguments } from "promptbars/client";
import { defineServer } from "promptbars/server";
import { describe, expect, onTestFinished, test } from "vitest";
import { connectHttp, failureOf, kinds, MODERN } from "./clients.ts";

const tree = {
  type: "object",
  properties: { name: { type: "string" }, children: { type: "array", items: { $ref: "#/$defs/Tree" } } },
  required: ["name"],
};

const echo = definePrompt("echo", {
  arguments: [
    { name: "text" },
    { name: "number", type: "number" },
    { name: "integer", type: "integer" },
    { name: "boolean", type: "boolean" },
    { name: "scalar", type: "scalar" },
    { name: "any", type: "any" },
    { name: "choice", enum: ["go", "Rust", "c", "C", "no", "007"] },
    { name: "level", enum: [1, 2.5] },
    { name: "size", schema: { anyOf: [{ type: "integer" }, { enum: ["auto"] }, { type: "null" }] } },
    { name: "either", schema: { type: ["string", "array"] } },
    { name: "tree", schema: { $ref: "#/$defs/Tree", $defs: { Tree: tree } } },
  ],
  handler: (args) => [{ role: "user", content: JSON.stringify(args) }],
});

const open = definePrompt("open", {
  additionalArguments: true,
  handler: (args) => [{ role: "user", content: JSON.stringify(args) }],
});

const odd = definePrompt("__proto__", {
  arguments: [{ name: "__proto__", required: true }],
  handler: (args) => [{ role: "user", content: `Got ${args["__proto__"]}` }],
});

async function serve(kind = MODERN) {
  const server = defineServer({ prompts: [echo, open, odd], rateLimit: false });
  onTestFinished(server.close);
  return connectHttp(kind, (await server.listen({ port: 0 })).url);
}

const received = async (client, wire, name = "echo") =>
  JSON.parse((await client.getPrompt({ name, arguments: wire })).messages[0].content.text);

describe("a wire string", () => {
  test.each([
    ["text", " 1 ", " 1 "],
    ["text", " ", " "],
    ["number", " -1.5e3 ", -1500],
    ["number", ".5", 0.5],
    ["number", "  ", undefined],
    ["integer", "007", 7],
    ["integer", "0000000000000042", 42],
    ["boolean", "YES", true],
    ["boolean", " 0", false],
    ["scalar", "007", "007"],
    ["scalar", "true", "true"],
    ["any", "1.5", 1.5],
    ["any", "1.10", "1.10"],
    ["any", "null", null],
    ["any", "9007199254740993", "9007199254740993"],
    [
      "any",
      '["\\"9007199254740993", 0.12345678901234567, 1000000000000000]',
      ['"9007199254740993', 0.12345678901234566, 1e15],
    ],
    ["any", '"5"', "5"],
    ["any", ' {"a": [1]} ', { a: [1] }],
    ["any", "{not json", "{not json"],
    ["choice", " rust ", "Rust"],
    ["choice", "C", "C"],
    ["choice", "NO", "no"],
    ["choice", "007", "007"],
    ["level", "2.50", 2.5],
    ["size", "Auto", "auto"],
    ["size", "12", 12],
    ["size", "null", null],
    ["either", "[1]", [1]],
    ["either", "{}", "{}"],
    ["tree", '{"name":"a","children":[{"name":"b"}]}', { name: "a", children: [{ name: "b" }] }],
  ])("for %s, %j is %j", async (name, text, value) => {
    expect((await received(await serve(), { [name]: text }))[name]).toEqual(value);
  });

  test.each([
    ["number", "0x10", "number must be a number"],
    ["number", "1e999", "number must be a number"],
    ["integer", "1.5", "integer must be an integer"],
    ["integer", "9007199254740993", "integer has more digits than a number holds exactly"],
    ["integer", "9007199254740993.0", "integer has more digits"],
    ["either", "[9007199254740993]", "either has more digits"],
    ["any", '{"id": -12345678901234567891}', "any has more digits"],
    ["boolean", "on", "boolean must be true or false"],
    ["choice", "7", "choice must be one of: go, Rust, c, C, no, 007"],
    ["tree", "oak", 'tree must be a JSON object like {"name": string, "children"?: [{...}, ...]}'],
    ["tree", '{"name":"a","children":[{}]}', "tree.children[0].name is required"],
    ["txet", "a", '"txet" is not an argument (did you mean "text"?)'],
  ])("for %s, %j is refused", async (name, text, words) => {
    const failure = await failureOf(received(await serve(), { [name]: text }));
    expect(failure).toMatchObject({ code: -32602, message: expect.stringContaining(words) });
  });
});

test("a megabyte of digits is refused without holding up the server", async () => {
  for (const digit of "01")
    expect(await failureOf(received(await serve(), { integer: `${digit.repeat(1e6)}x` }))).toMatchObject({
      code: -32602,
    });
});

test("a value that is not a string is refused", async () => {
  expect(await failureOf(received(await serve(), { integer: 5 }))).toMatchObject({ code: -32602 });
});

test("a prompt with open arguments takes unknown ones", async () => {
  expect(await received(await serve(), { a: "1", b: "x" }, "open")).toEqual({ a: 1, b: "x" });
});

test("a prompt and an argument may be named __proto__", async () => {
  const messages = await getPrompt(await serve("sdk 1"), odd, { ["__proto__"]: "it" });
  expect(messages).toEqual([{ role: "user", content: "Got it" }]);
});

describe("promptbars/client", () => {
  const json = fc.jsonValue({ maxDepth: 2 });
  const args = fc.record(
    {
      text: fc.string({ minLength: 1, unit: "grapheme" }),
      number: fc.double({ noNaN: true, noDefaultInfinity: true }),
      integer: fc.maxSafeInteger(),
      boolean: fc.boolean(),
      any: fc.oneof(
        json,
        json.map((value) => JSON.stringify(value)),
        fc.constant(""),
      ),
      choice: fc.constantFrom("c", "C", "007"),
      size: fc.constantFrom(3, "auto", null),
      tree: fc.record({ name: fc.string() }),
    },
    { requiredKeys: [] },
  );

  test.each(Object.keys(kinds))("gives what render gives, through %s", async (kind) => {
    const client = await serve(kind);
    const property = fc.asyncProperty(args, async (given) => {
      expect(await getPrompt(client, echo, given)).toEqual(echo.render(given));
    });
    await fc.assert(property, { seed: 1, numRuns: 80 });
  });

  test("sends only what the prompt declares, and checks it first", () => {
    expect(toWireArguments(echo, { integer: 1, text: null, passwordHash: "x" })).toStrictEqual({
      integer: "1",
    });
    expect(
      toWireArguments(
        echo,
        new (class {
          get text() {
            return "Ada";
          }
        })(),
      ),
    ).toEqual({ text: "Ada" });
    expect(() => toWireArguments(echo, { integer: "1" })).toThrow("integer must be an integer");
    expect(() => toWireArguments(echo, { either: "[1]" })).toThrow("would read as JSON");
  });

  test("leaves out the fields that a declared object does not have", () => {
    const row = { name: "a", salary: 1, children: [{ name: "b", salary: 2 }] };
    expect(toWireArguments(echo, { tree: row })).toEqual({ tree: '{"name":"a","children":[{"name":"b"}]}' });
  });
});
