import type { Plugin } from "rolldown";
import { Visitor } from "rolldown/utils";

/**
 * On Node 20, `{ ...object, added }` gives each result a hidden class of its own, which is ten times as slow to make and
 * slows all code that then reads it. Only a literal's first spread does that, so an empty one goes before it.
 */
export const stableShapes: Plugin = {
  name: "stable-shapes",
  renderChunk(code, { name }) {
    // Apps ship this chunk, and count its bytes.
    if (name === "runtime") return undefined;
    const starts: number[] = [];
    new Visitor({
      ObjectExpression({ properties: [first, second] }) {
        if (first?.type === "SpreadElement" && second) starts.push(first.start);
      },
    }).visit(this.parse(code));
    return [0, ...starts.sort((a, b) => a - b)]
      .map((start, index) => code.slice(start, starts[index]))
      .join("...null, ");
  },
};
