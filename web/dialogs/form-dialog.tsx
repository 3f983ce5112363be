import type { KeyboardEvent, ReactNode } from "react";
import { Button } from "../parts/button.js";
import { closeDialog } from "../state/navigation.js";
import { Cancel, Dialog } from "./dialog.js";

interface Field {
  label: string;
  value?: string | null;
  /** For a text area. */
  rows?: number;
  /** Each as its value and its name. */
  options?: [string, string][];
  suggestions?: string[];
  required?: boolean;
}

interface Props<Name extends string> {
  title: string;
  lead?: ReactNode;
  fields: Record<Name, Field>;
  /** By the label of its button. Enter takes the first. Values come trimmed. */
  actions: Record<string, (values: Record<Name, string>) => void>;
}

export function FormDialog<Name extends string>({ title, lead, fields, actions }: Props<Name>) {
  const [main = "", ...others] = Object.keys(actions);

  function submit(form: HTMLFormElement, action: string): void {
    const data = [...new FormData(form)].map(([name, value]) => [name, String(value).trim()]);
    const values: Record<Name, string> = Object.fromEntries(data);
    if (Object.entries<Field>(fields).some(([name, { required }]) => required && !values[name as Name])) return;
    closeDialog();
    actions[action]?.(values);
  }

  function submitOnEnter(event: KeyboardEvent<HTMLFormElement>): void {
    const { key, shiftKey, target, nativeEvent } = event;
    if (key !== "Enter" || shiftKey || nativeEvent.isComposing || target instanceof HTMLButtonElement) return;
    event.preventDefault();
    event.currentTarget.requestSubmit();
  }

  return (
    <Dialog title={title}>
      <form
        onKeyDown={submitOnEnter}
        onSubmit={(event) => {
          event.preventDefault();
          submit(event.currentTarget, event.nativeEvent.submitter?.dataset.action ?? main);
        }}
      >
        {lead && <p className="muted">{lead}</p>}
        {Object.entries<Field>(fields).map(([name, field]) => (
          <Input key={name} name={name} field={field} />
        ))}
        <div className="buttons">
          <Button type="submit" className="primary" shortcut="Enter">
            {main}
          </Button>
          {others.map((action) => (
            <Button key={action} type="submit" data-action={action}>
              {action}
            </Button>
          ))}
          <Cancel />
        </div>
      </form>
    </Dialog>
  );
}

function Input({ name, field }: { name: string; field: Field }) {
  const { label, value, rows, options, suggestions, required } = field;
  const common = { id: `field-${name}`, name, required, defaultValue: value ?? "" };
  return (
    <div className="field">
      <label htmlFor={common.id}>{label}</label>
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
        <input {...common} autoComplete="off" list={suggestions && `${common.id}-list`} />
      )}
      {suggestions && (
        <datalist id={`${common.id}-list`}>
          {suggestions.map((suggestion) => (
            <option key={suggestion} value={suggestion} />
          ))}
        </datalist>
      )}
    </div>
  );
}

const caretAtEnd = (area: HTMLTextAreaElement | null): void =>
  area?.setSelectionRange(area.value.length, area.value.length);
