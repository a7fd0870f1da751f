import type { PromptResult } from "../mcp/result.js";
import type { ContentBlock } from "../runtime/messages.js";

// Revisions are dates, so they compare as text.
const AUDIO_SINCE = "2025-03-26";
const LINKS_SINCE = "2025-06-18";

/** An old client rejects a whole result over one kind of block that it does not know. */
export function forRevision(result: PromptResult, revision: string | undefined): PromptResult {
  if (revision === undefined || revision >= LINKS_SINCE) return result;
  const older = (block: ContentBlock): ContentBlock => {
    if (block.type === "resource_link") return { type: "text", text: block.uri };
    if (block.type !== "audio" || revision >= AUDIO_SINCE) return block;
    const { mimeType, data: blob } = block;
    return { type: "resource", resource: { uri: `data:${mimeType},`, mimeType, blob } };
  };
  return {
    ...result,
    messages: result.messages.map(({ role, content }) => ({ role, content: older(content) })),
  };
}
