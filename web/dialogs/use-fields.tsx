import { type ReactNode, useState } from "react";
import { Field, type FieldOptions } from "./field.js";

export type Fields<Name extends string> = Record<Name, FieldOptions & { value?: string | null }>;

interface Form<Name extends string> {
  inputs: ReactNode;
  /** Trimmed. */
  values: Record<Name, string>;
  isComplete: boolean;
  reset(): void;
}

/** A form's inputs, and what they hold. */
export function useFields<Name extends string>(fields: Fields<Name>): Form<Name> {
  const names = Object.keys(fields) as Name[];
  const [typed, setTyped] = useState<Partial<Record<Name, string>>>({});
  const textOf = (name: Name): string => typed[name] ?? fields[name].value ?? fields[name].options?.[0]?.[0] ?? "";
  const values = Object.fromEntries(names.map((name) => [name, textOf(name).trim()])) as Record<Name, string>;
  return {
    inputs: names.map((name) => (
      <Field
        key={name}
        {...fields[name]}
        value={textOf(name)}
        onChange={(text) => setTyped({ ...typed, [name]: text })}
      />
    )),
    values,
    isComplete: names.every((name) => !fields[name].required || values[name]),
    reset: () => setTyped({}),
  };
}
