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

/**
 * The same module as V8 loads it quickest, for a bundle of thousands. Options are JSON text, not literals, and the handler
 * is inside a method, since what V8 learns of each top-level arrow function stays in memory until the file is compiled.
 */
export function forBundling(module: PromptModule): string {
  const options = `.../* @__PURE__ */ JSON.parse(${JSON.stringify(module.options)})`;
  return `${module.code.slice(0, module.optionsStart)}${options}, handler(...given) { return (${handlerCode(module)})(...given); }${CALL_END}`;
}
