export { type AISDKMessage, type AISDKPrompt, toAISDK } from "./ai-sdk.js";
export { type AnthropicMessage, type AnthropicPrompt, toAnthropic } from "./anthropic.js";
export { type OpenAIInputMessage, type OpenAIMessage, toOpenAI, toOpenAIResponses } from "./openai.js";
export { UnsupportedContentError } from "./turns.js";
