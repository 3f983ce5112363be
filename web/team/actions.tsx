import { useMutation } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { RequestError } from "../connection/request.js";
import { type Fields, useFields } from "../dialogs/use-fields.js";
import { ErrorNotice } from "../parts/states.js";
import { formatTime } from "../wording.js";

/** Runs whichever change it is given, so that a card shows the errors of all its buttons in one place. */
export const useAction = () => useMutation({ mutationFn: (change: () => Promise<unknown>) => change() });

export const Card = ({ title, children }: { title: string; children: ReactNode }) => (
  <section className="card stack" aria-label={title}>
    <h2>{title}</h2>
    {children}
  </section>
);

interface FormProps<Name extends string> {
  fields: Fields<Name>;
  action: string;
  /** Values come trimmed. What it resolves to is shown below the form. */
  // biome-ignore lint/suspicious/noConfusingVoidType: most forms have nothing to show
  onSubmit(values: Record<Name, string>): Promise<ReactNode | void>;
  children?: ReactNode;
}

export function ActionForm<Name extends string>({ fields, action, onSubmit, children }: FormProps<Name>) {
  const { inputs, values, reset } = useFields(fields);
  const { mutate, isPending, error, data } = useMutation({
    mutationFn: () => onSubmit(values),
    onSettled: (_, failure) => failure || reset(),
  });
  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        mutate();
      }}
    >
      <div className="form-row">
        {inputs}
        {children}
        <button type="submit" className="primary" disabled={isPending}>
          {action}
        </button>
      </div>
      <ErrorNotice error={error} />
      {data || null}
    </form>
  );
}

/** A link or a token, which the server will not show again. */
export const Secret = ({ what, value, expires }: { what: string; value: string; expires: string }) => (
  <div className="notice good stack" role="status">
    <p>
      <b>{what}.</b> Copy it now, since it is not shown again. It expires on {formatTime(expires)}.
    </p>
    <input readOnly aria-label={what} value={value} onFocus={({ target }) => target.select()} />
  </div>
);

export const RowButton = ({ name, of, onClick }: { name: string; of: string; onClick(): void }) => (
  <button type="button" className="quiet small" aria-label={`${name}: ${of}`} onClick={onClick}>
    {name}
  </button>
);

/** Empty for nothing. */
export const amountOf = (text: string): number | undefined => {
  if (text === "") return undefined;
  const amount = Number(text.replace(/^\$/, ""));
  if (Number.isFinite(amount)) return amount;
  throw new RequestError({ message: `"${text}" is not a number. Write it as in 12.50.`, code: "input", fields: {} });
};
