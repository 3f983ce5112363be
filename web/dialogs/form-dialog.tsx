import type { ReactNode } from "react";
import { ConfirmDialog } from "./dialog.js";
import { type Fields, useFields } from "./use-fields.js";

interface Props<Name extends string> {
  title: string;
  lead?: ReactNode;
  fields: Fields<Name>;
  action: string;
  /** Further inputs, below the fields. */
  children?: ReactNode;
  /** Values come trimmed. */
  onConfirm(values: Record<Name, string>): void;
}

export function FormDialog<Name extends string>({ title, lead, fields, action, onConfirm, children }: Props<Name>) {
  const { inputs, values, isComplete } = useFields(fields);
  return (
    <ConfirmDialog title={title} action={action} disabled={!isComplete} onConfirm={() => onConfirm(values)}>
      {lead && <div className="muted">{lead}</div>}
      {inputs}
      {children}
    </ConfirmDialog>
  );
}
