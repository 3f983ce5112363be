import { type KeyboardEvent, type ReactNode, useId, useState } from "react";
import { plural } from "../../src/domain/wording.js";
import { searchFor } from "../state/filters.js";
import { closeDialog } from "../state/navigation.js";
import { Dialog } from "./dialog.js";

export interface Choice {
  id: string;
  caption: ReactNode;
  text: string;
  /** What a search looks through. */
  words: string;
}

interface Props {
  title: string;
  /** The wording that the choices are to be compared with. */
  beside: string;
  choices: Choice[];
  onPick(id: string): void;
}

const LISTED = 50;

export function Picker({ title, beside, choices, onPick }: Props) {
  const list = useId();
  const [{ search, active }, setState] = useState({ search: "", active: 0 });
  const found = searchFor(search);
  const isNamed = ({ id }: Choice): number => Number(id.toLowerCase() === search.trim().toLowerCase());
  const matches = choices.filter(({ words }) => found(words)).sort((a, b) => isNamed(b) - isNamed(a));
  const listed = matches.slice(0, LISTED);

  function pick(choice: Choice | undefined): void {
    if (!choice) return;
    closeDialog();
    onPick(choice.id);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const move = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.key === "Enter") pick(listed[active]);
    else if (move) setState({ search, active: Math.max(0, Math.min(listed.length - 1, active + move)) });
    else return;
    event.preventDefault();
  }

  return (
    <Dialog title={title} className="wide" onKeyDown={onKeyDown}>
      <p className="quote">{beside}</p>
      <input
        role="combobox"
        aria-label="Search"
        aria-expanded
        aria-controls={list}
        aria-activedescendant={listed[active] && `${list}-${active}`}
        placeholder="Search by words or id"
        value={search}
        onChange={({ target }) => setState({ search: target.value, active: 0 })}
      />
      <div id={list} role="listbox" aria-label={title} className="options">
        {listed.map((choice, index) => (
          <button
            type="button"
            key={choice.id}
            id={`${list}-${index}`}
            role="option"
            tabIndex={-1}
            aria-selected={index === active}
            ref={(option) => (index === active ? void option?.scrollIntoView({ block: "nearest" }) : undefined)}
            onClick={() => pick(choice)}
          >
            <span className="caption">{choice.caption}</span>
            {choice.text}
          </button>
        ))}
      </div>
      <p className="caption">
        {matches.length === 0 ? "There is nothing to choose." : `${plural(matches.length, "choice")}.`} <kbd>↑</kbd>
        <kbd>↓</kbd> move <kbd>Enter</kbd> choose <kbd>Esc</kbd> cancel
      </p>
    </Dialog>
  );
}
