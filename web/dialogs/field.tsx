import { useId } from "react";

export interface FieldOptions {
  label: string;
  /** For a text area. */
  rows?: number;
  /** Each as its value and its name. */
  options?: [string, string][];
  suggestions?: string[];
  required?: boolean;
}

interface Props extends FieldOptions {
  value: string;
  onChange(value: string): void;
}

export function Field({ label, value, rows, options, suggestions, required, onChange }: Props) {
  const id = useId();
  const common = {
    id,
    required,
    value,
    onChange: ({ target }: { target: { value: string } }) => onChange(target.value),
  };
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {options ? (
        <select {...common}>
          {options.map(([option, text]) => (
            <option key={option} value={option}>
              {text}
            </option>
          ))}
        </select>
      ) : rows ? (
        <textarea {...common} rows={rows} ref={caretAtEnd} />
      ) : (
        <input {...common} autoComplete="off" list={suggestions && `${id}-list`} ref={caretAtEnd} />
      )}
      {suggestions && (
        <datalist id={`${id}-list`}>
          {suggestions.map((suggestion) => (
            <option key={suggestion} value={suggestion} />
          ))}
        </datalist>
      )}
    </div>
  );
}

export const caretAtEnd = (field: HTMLTextAreaElement | HTMLInputElement | null): void =>
  field?.setSelectionRange(field.value.length, field.value.length);
