import type { JSX } from "preact";
import type { Problem, PromptDetail } from "../api.js";
import { BLANK_DRAFT, type Draft, exampleOf, valuesOf } from "./draft.js";
import { FormField } from "./field.js";

interface Props {
  detail: PromptDetail;
  draft: Draft;
  problems: readonly Problem[];
  onChange(this: void, draft: Draft): void;
}

export function Form({ detail, draft, problems, onChange }: Props): JSX.Element {
  const { fields, examples } = detail;
  if (fields.length === 0) return <p class="no-arguments">This prompt takes no arguments.</p>;
  const values = valuesOf(detail, draft);
  const example = exampleOf(detail, draft);
  return (
    <form aria-label="Arguments" autocomplete="off" noValidate onSubmit={(event) => event.preventDefault()}>
      <div class="toolbar">
        {examples.length > 0 ? <label for="example">Example</label> : <h2>Arguments</h2>}
        {examples.length > 0 && (
          <select
            id="example"
            value={example ? examples.indexOf(example) : -1}
            onChange={({ currentTarget }) =>
              onChange({ ...BLANK_DRAFT, example: examples[Number(currentTarget.value)]?.name ?? null })
            }
          >
            {examples.map(({ name }, index) => (
              <option key={index} value={index}>
                {name}
              </option>
            ))}
            <option value={-1}>None</option>
          </select>
        )}
        <button type="button" onClick={() => onChange({ ...BLANK_DRAFT, example: draft.example })}>
          Reset
        </button>
      </div>
      {fields.map((field) => (
        <FormField
          key={field.name}
          field={field}
          value={values.get(field.name)}
          problems={problems.filter(({ argument }) => argument === field.name)}
          onInput={(text) => onChange({ ...draft, typed: new Map(draft.typed).set(field.name, text) })}
        />
      ))}
    </form>
  );
}
