// A generated module in parts, for those who run or compare it without importing it.
import type { Import } from "./emit/identifiers.js";

export interface PromptModule {
  code: string;
  /** All that `definePrompt` is given but the handler, as JSON. */
  options: string;
  /** Where in `code` those options start, and then the handler. */
  optionsStart: number;
  handlerStart: number;
  runtimeImports: Import[];
  helperImports: Import[];
  /** The types that the index exports too. */
  typeExports: string[];
}

/** What follows the handler, to the end of the module. */
export const CALL_END = ",\n});\n";

export function handlerCode({ code, handlerStart }: PromptModule): string {
  return code.slice(handlerStart, -CALL_END.length);
}

/** The same module with its options as JSON text, which V8 loads in less time and memory than as many literals. */
export function withJsonOptions(module: PromptModule): string {
  const options = `.../* @__PURE__ */ JSON.parse(${JSON.stringify(module.options)})`;
  return `${module.code.slice(0, module.optionsStart)}${options}, handler: ${handlerCode(module)}${CALL_END}`;
}
