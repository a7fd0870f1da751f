export type { MessageCreateParamsNonStreaming } from "@anthropic-ai/sdk/resources/messages";
export type { generateText, streamText } from "ai";
export type { ChatCompletionMessageParam } from "openai/resources/chat/completions";
export type { ResponseInput } from "openai/resources/responses/responses";
