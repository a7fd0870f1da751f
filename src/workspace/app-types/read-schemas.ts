// Runs the modules that export the app's Standard Schemas, since only the values know their bounds and defaults.
import { setTimeout } from "node:timers/promises";
import type { TypeAnswer } from "../../compiler/host.js";
import { filter, has, isAny } from "../../compiler/types/type.js";
import { isList, isRecord } from "../../runtime/schema.js";
import { importBundled } from "../load/import-bundled.js";
import type { Exports } from "../load/import-module.js";
import { importedPath } from "../load/imported-path.js";
import { reasonOf } from "../usage-error.js";
import { annotate } from "./annotate.js";
import { jsonSchemaOf } from "./json-schema-of.js";
import type { SchemaExport } from "./schema-export.js";
import type { AppSources } from "./sources.js";

/** Leaves out a default that differs between two readings, such as the time or a random id. */
function withSteadyDefaults(first: unknown, second: unknown): unknown {
  if (isList(first))
    return first.map((item, index) => withSteadyDefaults(item, isList(second) && second[index]));
  if (!isRecord(first) || !isRecord(second)) return first;
  const entries = Object.entries(first).filter(
    ([key, value]) => key !== "default" || JSON.stringify(value) === JSON.stringify(second[key]),
  );
  return Object.fromEntries(entries.map(([key, value]) => [key, withSteadyDefaults(value, second[key])]));
}

async function steadyJsonSchema(schema: unknown): Promise<unknown> {
  const read = async (): Promise<string> => JSON.stringify((await jsonSchemaOf(schema)) ?? {});
  const first = await read();
  if (!first.includes('"default"')) return JSON.parse(first);
  await setTimeout(2);
  return withSteadyDefaults(JSON.parse(first), JSON.parse(await read()));
}

function answerFor({ module, name, input, output }: SchemaExport, jsonSchema: unknown): TypeAnswer {
  const annotated = annotate(input, output, jsonSchema);
  const typescript = `import("promptbars").OutputOf<typeof import(${JSON.stringify(module)}).${name}>`;
  const takesUndefined =
    has(input, "undefined") || (isAny(input) && annotated.written?.["default"] !== undefined);
  return {
    type: {
      ...annotated,
      ...filter(annotated, ({ kind }) => kind !== "undefined"),
      validator: { module, name, output: { ...output, typescript }, takesUndefined },
    },
  };
}

/** Makes a function that reads any of `schemas`, and runs each module once. */
export function schemaReader(
  schemas: readonly SchemaExport[],
  { project, appCode }: AppSources,
): (schema: SchemaExport) => Promise<TypeAnswer> {
  const pathOf = ({ module }: SchemaExport): string => importedPath(module, project.root);
  let bundled: Promise<Map<string, Exports> | undefined> | undefined;
  const alone = new Map<string, Promise<Exports>>();
  async function load(path: string): Promise<Exports> {
    bundled ??= importBundled([...new Set(schemas.map(pathOf))], appCode.options).catch(() => undefined);
    const found = (await bundled)?.get(path);
    if (found) return found;
    const loading = alone.get(path) ?? appCode.import(path);
    alone.set(path, loading);
    return loading;
  }
  return async (schema) => {
    try {
      const value = (await load(pathOf(schema)))[schema.name];
      if (value === undefined) throw new Error(`${schema.module} has no value "${schema.name}".`);
      return answerFor(schema, await steadyJsonSchema(value));
    } catch (error) {
      return { failure: "unresolved", reason: `A schema is read by running its module. ${reasonOf(error)}` };
    }
  };
}
