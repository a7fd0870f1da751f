// The controls only collect text. Whether it is right is for the server to say.
import type { JSX } from "preact";
import { useId } from "preact/hooks";
import type { Field, Problem } from "../api.js";

/** Stands for text such as `1e` in a number field, which the browser reports as empty. */
const NOT_A_NUMBER = "NaN";

interface Props {
  field: Field;
  /** Absent where nothing has been typed and the example has nothing. */
  value: string | undefined;
  problems: readonly Problem[];
  onInput(this: void, text: string): void;
}

function Control({ id, field, value: given, problems, onInput }: Props & { id: string }): JSX.Element {
  const { control, required, fallback, format, options, minimum, maximum } = field;
  const value = given ?? fallback;
  const labelled = {
    id,
    "aria-required": required,
    "aria-invalid": problems.length > 0,
    "aria-describedby": `${id}-notes`,
  };
  const edited = {
    ...labelled,
    value,
    onInput: (event: { currentTarget: { value: string } }) => onInput(event.currentTarget.value),
  };
  // A browser's spelling check may send the text away.
  const typed = { ...edited, spellcheck: false, placeholder: fallback || (format === "text" ? "" : format) };

  if (control === "switch") {
    return (
      <input
        {...labelled}
        type="checkbox"
        role="switch"
        checked={(value || fallback) === "true"}
        onChange={({ currentTarget }) => onInput(String(currentTarget.checked))}
      />
    );
  }
  if (control === "choice") {
    // A save may have dropped the chosen value, which then shows beside its error.
    const choices = new Set([...(required || fallback ? [] : [""]), ...options, value]);
    return (
      <select {...edited}>
        {Array.from(choices, (choice) => (
          <option key={choice} value={choice}>
            {choice || "Not set"}
          </option>
        ))}
      </select>
    );
  }
  if (control === "number") {
    return (
      <input
        {...typed}
        type="number"
        step="any"
        min={minimum}
        max={maximum}
        value={value === NOT_A_NUMBER ? "" : value}
        onInput={({ currentTarget }) =>
          onInput(currentTarget.validity.badInput ? NOT_A_NUMBER : currentTarget.value)
        }
      />
    );
  }
  // Browsers offer to save a password whatever `autocomplete="off"` says, but not a one-time code.
  if (control === "secret") return <input {...typed} type="password" autocomplete="one-time-code" />;
  if (control === "text" && options.length > 0) {
    return (
      <>
        <input {...typed} type="text" list={`${id}-options`} />
        <datalist id={`${id}-options`}>
          {options.map((option) => (
            <option key={option} value={option} />
          ))}
        </datalist>
      </>
    );
  }
  return <textarea {...typed} class={control} rows={3} />;
}

export function FormField(props: Props): JSX.Element {
  const id = useId();
  const { field, value, problems } = props;
  const { name, title, description, control, required } = field;
  const tags = [
    title,
    control === "json" && "JSON",
    control === "secret" && "sensitive",
    required && "required",
  ];
  return (
    // A field that is only waiting for its first value is not shown in red.
    <div class={value === undefined ? "field untouched" : "field"}>
      <div class="name">
        <label for={id}>{name}</label>
        <span>{tags.filter(Boolean).join(" · ")}</span>
      </div>
      <Control {...props} id={id} />
      <div id={`${id}-notes`} class="notes">
        <div aria-live="polite">
          {problems.map(({ text }) => (
            <p key={text} class="problem">
              {text}
            </p>
          ))}
        </div>
        {description && <p>{description}</p>}
      </div>
    </div>
  );
}
