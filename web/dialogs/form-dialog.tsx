import { type ReactNode, useState } from "react";
import { ConfirmDialog } from "./dialog.js";
import { Field, type FieldOptions } from "./field.js";

interface Props<Name extends string> {
  title: string;
  lead?: ReactNode;
  fields: Record<Name, FieldOptions & { value?: string | null }>;
  action: string;
  /** Further inputs, below the fields. */
  children?: ReactNode;
  /** Values come trimmed. */
  onConfirm(values: Record<Name, string>): void;
}

export function FormDialog<Name extends string>({ title, lead, fields, action, onConfirm, children }: Props<Name>) {
  const names = Object.keys(fields) as Name[];
  const [typed, setTyped] = useState<Partial<Record<Name, string>>>({});
  const textOf = (name: Name): string => typed[name] ?? fields[name].value ?? "";
  const values = Object.fromEntries(names.map((name) => [name, textOf(name).trim()])) as Record<Name, string>;
  return (
    <ConfirmDialog
      title={title}
      action={action}
      disabled={names.some((name) => fields[name].required && !values[name])}
      onConfirm={() => onConfirm(values)}
    >
      {lead && <div className="muted">{lead}</div>}
      {names.map((name) => (
        <Field
          key={name}
          {...fields[name]}
          value={textOf(name)}
          onChange={(text) => setTyped({ ...typed, [name]: text })}
        />
      ))}
      {children}
    </ConfirmDialog>
  );
}
