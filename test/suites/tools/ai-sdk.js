// Hands the prompt in the first argument to the AI SDK, and prints what a model would be given.
import { generateText } from "ai";
import { MockLanguageModelV4 } from "ai/test";

const model = new MockLanguageModelV4({
  doGenerate: {
    content: [],
    finishReason: { unified: "stop" },
    usage: { inputTokens: {}, outputTokens: {} },
    warnings: [],
  },
});
await generateText({ model, ...JSON.parse(process.argv[2]) });
console.log(JSON.stringify(model.doGenerateCalls[0].prompt));
