import { useId } from "react";
import { wordingDoubts } from "../../src/text/wording-doubts.js";
import { Doubts } from "../parts/doubts.js";

export interface FieldOptions {
  label: string;
  /** For a text area. */
  rows?: number;
  /** Each as its value and its name. */
  options?: [string, string][];
  suggestions?: string[];
  required?: boolean;
  type?: "date";
  /** It holds a requirement's text, whose wording is checked as it is typed. */
  checksWording?: true;
}

interface Props extends FieldOptions {
  value: string;
  onChange(value: string): void;
}

export function Field({ label, value, rows, options, suggestions, required, type, checksWording, onChange }: Props) {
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
      ) : type ? (
        <input {...common} type={type} />
      ) : rows ? (
        <textarea {...common} rows={rows} ref={caretAtEnd} />
      ) : (
        <input {...common} autoComplete="off" list={suggestions && `${id}-list`} ref={caretAtEnd} />
      )}
      {checksWording && <Doubts doubts={wordingDoubts(value)} />}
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
