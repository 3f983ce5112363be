import { type KeyboardEvent, type ReactNode, useId, useState } from "react";
import { plural } from "../../src/domain/wording.js";
import { closeDialog } from "../state/navigation.js";
import { ConfirmDialog } from "./dialog.js";
import { caretAtEnd } from "./field.js";

export interface Choice {
  id: string;
  content: ReactNode;
  pick(): void;
}

interface Props {
  title: string;
  /** What the choices are to be compared with. */
  lead?: ReactNode;
  /** What the search begins with. */
  typed?: string;
  placeholder?: string;
  action: string;
  choicesFor(search: string): Choice[];
}

const LISTED = 50;

export function Picker({ title, lead, typed = "", placeholder = "Search by words or id", action, choicesFor }: Props) {
  const list = useId();
  const [{ search, active }, setState] = useState({ search: typed, active: 0 });
  const matches = choicesFor(search);
  const listed = matches.slice(0, LISTED);

  function onKeyDown(event: KeyboardEvent): void {
    const move = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!move) return;
    event.preventDefault();
    setState({ search, active: Math.max(0, Math.min(listed.length - 1, active + move)) });
  }

  return (
    <ConfirmDialog
      title={title}
      className="wide"
      action={action}
      disabled={!listed[active]}
      onKeyDown={onKeyDown}
      onConfirm={() => listed[active]?.pick()}
    >
      {lead}
      <input
        ref={caretAtEnd}
        role="combobox"
        aria-label={placeholder}
        aria-expanded
        aria-controls={list}
        aria-activedescendant={listed[active] && `${list}-${active}`}
        placeholder={placeholder}
        value={search}
        onChange={({ target }) => setState({ search: target.value, active: 0 })}
      />
      <div id={list} role="listbox" aria-label={title} className="options">
        {listed.map(({ id, content, pick }, index) => (
          <button
            type="button"
            key={id}
            id={`${list}-${index}`}
            role="option"
            tabIndex={-1}
            aria-selected={index === active}
            ref={(option) => (index === active ? void option?.scrollIntoView({ block: "nearest" }) : undefined)}
            onClick={() => {
              closeDialog();
              pick();
            }}
          >
            {content}
          </button>
        ))}
      </div>
      {matches.length === 0 && <p className="caption">There is nothing to choose.</p>}
      {matches.length > LISTED && <p className="caption">Search to see {plural(matches.length - LISTED, "other")}.</p>}
    </ConfirmDialog>
  );
}
