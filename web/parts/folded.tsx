import { type ReactNode, useState } from "react";
import { plural } from "../../src/domain/wording.js";
import { Button } from "./button.js";

interface Props<Item> {
  items: Item[];
  /** How many are shown until the rest are asked for. */
  first: number;
  noun: string;
  className?: string;
  children(item: Item): ReactNode;
}

/** A list whose end is folded away, unless that would hide a single item. */
export function Folded<Item>({ items, first, noun, className, children }: Props<Item>) {
  const [open, setOpen] = useState(false);
  const shown = open || items.length <= first + 1 ? items : items.slice(0, first);
  return (
    <>
      <ul className={className}>{shown.map(children)}</ul>
      {shown.length < items.length && (
        <Button className="quiet small" onClick={() => setOpen(true)}>
          Show {plural(items.length - shown.length, `more ${noun}`)}
        </Button>
      )}
    </>
  );
}
