import { definePrompt } from "promptbars";
import * as providers from "promptbars/providers";
import { expect, test } from "vitest";

const {
  anthropicRequest,
  geminiRequest,
  openAIRequest,
  toAISDK,
  toAnthropic,
  toGemini,
  toOpenAI,
  toOpenAIResponses,
} = providers;
const [system, user, assistant] = ["system", "user", "assistant"].map((role) => (content) => ({
  role,
  content,
}));
const promptOf = (...messages) => definePrompt("p", { metadata: { model: "m" }, handler: () => messages });
const ask = promptOf(system("S"), user("Q"));

const calls = [{ id: "1", type: "function", function: { name: "f", arguments: "{}" } }];
const openAITurns = [
  { role: "developer", content: "D" },
  { role: "assistant", content: "", tool_calls: calls },
  { role: "tool", tool_call_id: "1", content: "" },
  { role: "assistant", content: null, tool_calls: calls },
  { role: "assistant", tool_calls: calls },
  { role: "user", name: "ada", content: [{ type: "text", text: "T" }] },
];

test("render and toOpenAI keep each turn as it is, at a marker and without one", () => {
  const placing = definePrompt("p", { handler: (_, { history }) => [system("S"), ...history, user("Q")] });
  for (const prompt of [ask, placing]) {
    const messages = prompt.render({}, { history: openAITurns });
    for (const result of [messages, toOpenAI(messages)]) {
      expect(result).toHaveLength(openAITurns.length + 2);
      openAITurns.forEach((turn, index) => expect(result[index + 1]).toBe(turn));
    }
  }
});

test("a turn that holds nothing at all is left out", () => {
  expect(ask.render({}, { history: [assistant(" \n")] })).toEqual([system("S"), user("Q")]);
});

test.each([
  ["a question", [system("S"), user("Q1"), user("Q2")], "S H Q1 Q2"],
  ["a prefill", [system("S"), user("Q"), assistant("A1"), assistant("A2")], "S H Q A1 A2"],
  ["examples", [user("E"), assistant("F"), user("Q"), assistant("A")], "E F H Q A"],
  ["a greeting and no question", [system("S"), assistant("G")], "S G H"],
  ["system text alone", [system("S")], "S H"],
])("the default place of history, with %s", (_, messages, order) => {
  const rendered = promptOf(...messages).render({}, { history: [user("H")] });
  expect(rendered.map(({ content }) => content).join(" ")).toBe(order);
});

test.each([
  [[user("H"), null], "history[1] must be an object."],
  [["Hello"], "history[0] must be an object."],
  ['[{"role":"user"}]', "history must be a list."],
])("history that is no list of objects is refused (%#)", (history, message) => {
  expect(() => ask.render({}, { history })).toThrow(message);
});

test.each([
  [toAnthropic, openAITurns[0], 'has the role "developer"'],
  [toAnthropic, openAITurns[1], 'has the field "tool_calls"'],
  [toAnthropic, openAITurns[2], 'has the role "tool"'],
  [toAnthropic, assistant(null), "has no content"],
  [toAnthropic, { ...user("secret"), createdAt: 1 }, 'has the field "createdAt"'],
  [toOpenAIResponses, openAITurns[1], 'has the field "tool_calls"'],
  [toOpenAIResponses, openAITurns[2], 'has the role "tool"'],
  [toAISDK, openAITurns[2], 'has the field "tool_call_id"'],
  [toAISDK, { id: "1", role: "user", parts: [] }, 'has the field "parts"'],
  [toGemini, openAITurns[1], 'has the field "tool_calls"'],
  [toGemini, assistant([{ type: "text", text: "secret" }]), 'has the role "assistant"'],
  [toGemini, user([{ type: "text", text: "secret" }]), 'has the field "content"'],
  [toGemini, { ...user("secret"), createdAt: 1 }, 'has the field "createdAt"'],
  [toGemini, { ...assistant("secret"), createdAt: 1 }, 'has the field "createdAt"'],
  [toOpenAI, { role: "model", parts: [] }, 'has the role "model"'],
  [toOpenAI, { role: "user", parts: [{ text: "secret" }] }, "has no content"],
  [toOpenAI, { type: "function_call" }, "has no role"],
  [toOpenAI, user(7), "has content in another form"],
  [toOpenAI, { ...user({ type: "text", text: "secret" }), id: 1 }, 'beside "id"'],
  [toOpenAI, null, "is not an object"],
])("a turn that an API cannot take whole is refused by name (%#)", (convert, turn, reason) => {
  const attempt = () => convert([user("Q"), turn]);
  expect(attempt).toThrow(providers.UnsupportedContentError);
  expect(attempt).toThrow(new RegExp(`message 2, which .*${reason}`));
  expect(attempt).not.toThrow("secret");
});

test("in a request, a turn of history is not merged with its neighbour, and the caller's list is not changed", () => {
  const history = Object.freeze([user("H1"), user("H2")].map(Object.freeze));
  expect(openAIRequest(ask, {}, { history }).messages).toEqual([system("S"), ...history, user("Q")]);
  expect(anthropicRequest(ask, {}, { history }).messages).toEqual([...history, user("Q")]);
});

test("plain messages are history for every provider", () => {
  const image = user({ type: "image", data: "cG5n", mimeType: "image/png" });
  const history = [system("S2"), image, assistant("A")];
  expect(geminiRequest(ask, {}, { history })).toEqual({
    model: "m",
    config: { systemInstruction: "S\n\nS2" },
    contents: [
      { role: "user", parts: [{ inlineData: { mimeType: "image/png", data: "cG5n" } }] },
      { role: "model", parts: [{ text: "A" }] },
      { role: "user", parts: [{ text: "Q" }] },
    ],
  });
  expect(anthropicRequest(ask, {}, { history })).toMatchObject({
    system: "S\n\nS2",
    messages: [user([{ type: "image" }]), assistant("A"), user("Q")],
  });
});

test("Anthropic gets no white space at the end of a prefill, and earlier turns keep theirs", () => {
  const messages = [user("Q"), assistant("A\n"), user("Q\n"), assistant("Answer: \n")];
  expect(toAnthropic(messages).messages).toEqual([...messages.slice(0, 3), assistant("Answer:")]);
  expect(messages[3].content).toBe("Answer: \n");
  expect(toAnthropic([user("Q"), assistant("A "), assistant("\n")]).messages).toEqual([
    user("Q"),
    assistant("A"),
  ]);
  expect(toAnthropic([user("Q"), assistant("\n")]).messages).toEqual([user("Q")]);
});

test("system text alone is refused where the API would refuse it, and works with history", () => {
  for (const convert of [toAnthropic, toGemini])
    expect(() => convert([system("S")])).toThrow("needs a message besides the system text");
  expect(anthropicRequest(promptOf(system("S")), {}, { history: [user("H")] })).toMatchObject({
    system: "S",
    messages: [user("H")],
  });
});
