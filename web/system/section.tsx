import type { ReactNode } from "react";
import { formatCount } from "../../src/domain/wording.js";
import { Button } from "../parts/button.js";
import { decide } from "../state/decisions.js";

interface Props {
  title: string;
  count: number;
  /** The label of its button, and what that does. */
  add: [string, () => void];
  children: ReactNode;
}

/** One kind of part of the system model. */
export const PartsSection = ({ title, count, add: [label, onAdd], children }: Props) => (
  <section className="card stack" aria-label={title}>
    <div className="spread">
      <h2>
        {title} <span className="muted">{formatCount(count)}</span>
      </h2>
      <Button needs="reviewer" className="small" onClick={onAdd}>
        {label}
      </Button>
    </div>
    {count > 0 && children}
  </section>
);

/** A row's last cell: its own buttons, each by its label, and one that removes the part. */
export function Actions({ id, actions }: { id: string; actions: Record<string, () => void> }) {
  const all = { ...actions, Remove: () => decide([{ kind: "remove", part: id }]) };
  return (
    <td className="whole end">
      {Object.entries(all).map(([name, act]) => (
        <Button needs="reviewer" key={name} className="quiet small" aria-label={`${name} ${id}`} onClick={act}>
          {name}
        </Button>
      ))}
    </td>
  );
}
