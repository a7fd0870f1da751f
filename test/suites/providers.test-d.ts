import type { Message, TextMessage } from "promptbars";
import { toAISDK, toAnthropic, toOpenAI, toOpenAIResponses } from "promptbars/providers";
import { expectTypeOf } from "vitest";
import type * as sdk from "./tools/provider-types.js";

declare const messages: Message[];
declare const generateText: typeof sdk.generateText;
declare const streamText: typeof sdk.streamText;

expectTypeOf(toOpenAI(messages)).toExtend<sdk.ChatCompletionMessageParam[]>();
expectTypeOf(toOpenAIResponses(messages)).toExtend<sdk.ResponseInput>();
expectTypeOf({
  model: "model",
  max_tokens: 1,
  ...toAnthropic(messages),
}).toExtend<sdk.MessageCreateParamsNonStreaming>();
void generateText({ model: "model", ...toAISDK(messages) });
streamText({ model: "model", ...toAISDK(messages) });

// Text alone needs no conversion for OpenAI. Blocks do, for everyone.
expectTypeOf<TextMessage[]>().toExtend<sdk.ChatCompletionMessageParam[]>();
expectTypeOf(messages).not.toExtend<sdk.ChatCompletionMessageParam[]>();
expectTypeOf(messages).not.toExtend<sdk.ResponseInput>();
expectTypeOf(messages).not.toExtend<sdk.MessageCreateParamsNonStreaming["messages"]>();
// @ts-expect-error an MCP block is not a part
void generateText({ model: "model", messages });
