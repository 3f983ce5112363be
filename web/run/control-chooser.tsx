import { useState } from "react";
import { splitAround } from "../../src/domain/selectors.js";
import { formatCount, plural } from "../../src/domain/wording.js";
import type { Control, RunForm } from "../../src/server/api.js";
import { Button } from "../parts/button.js";
import { ErrorNotice } from "../parts/states.js";
import { change, useDebounced } from "./form.js";
import { familiesOf, NOTHING, parseSelection, type Selection, selectorsOf, tagsOf } from "./selection.js";
import { useCatalog } from "./use-catalog.js";

const LISTED = 300;

const toggled = (names: string[], name: string): string[] =>
  names.includes(name) ? names.filter((other) => other !== name) : [...names, name];

/** Filters that narrow the catalogue, a tick box for each control that is left, and the same choice as selectors. */
export function ControlChooser({ source, select, all }: { source: RunForm; select: string[]; all: Control[] }) {
  const [search, setSearch] = useState("");
  const selection = parseSelection(select, all);
  const { ticked, unticked } = selection;
  const others = selection.others.filter((term) => term !== NOTHING);
  const ticks = new Set([...ticked, ...unticked.map((id) => `!${id}`), NOTHING, ""]);
  const filters = select.map((term) => term.trim()).filter((term) => !ticks.has(term));
  const [settled] = useDebounced({ ...source, select: filters });
  const filtered = useCatalog(settled);
  // The ticks are worked out here, so that they answer at once.
  const passing = new Set((filtered.error ? [] : (filtered.data?.controls ?? [])).map(({ id }) => id));
  const byTicksAlone = select.includes(NOTHING) || (ticked.length > 0 && filters.every((term) => term.startsWith("!")));
  const isChosen = (id: string): boolean =>
    !unticked.includes(id) && (ticked.includes(id) || (!byTicksAlone && passing.has(id)));

  const update = (changes: Partial<Selection>): void =>
    change({ select: selectorsOf({ ...selection, others, ...changes }, all) });
  function tick(id: string): void {
    if (unticked.includes(id) || (isChosen(id) && !ticked.includes(id))) update({ unticked: toggled(unticked, id) });
    else if (byTicksAlone && ticked.length === 1 && ticked[0] === id) change({ select: [NOTHING] });
    else update({ ticked: toggled(ticked, id) });
  }

  const [tags, families] = [tagsOf(all), familiesOf(all)];
  const words = search.trim().toLowerCase();
  const listed = all.filter(({ id, title, text }) =>
    words ? `${id} ${title ?? ""} ${text}`.toLowerCase().includes(words) : passing.has(id) || ticked.includes(id),
  );
  const chips = (kind: "tags" | "families", names: string[]) => (
    <div className="chips scroller">
      {names.map((name) => (
        <Button
          key={name}
          className="small"
          aria-pressed={selection[kind].includes(name)}
          onClick={() => update({ [kind]: toggled(selection[kind], name) })}
        >
          {kind === "families" && /^\d/.test(name) ? `family ${name}` : name}
        </Button>
      ))}
    </div>
  );
  return (
    <>
      {chips("tags", tags)}
      {chips("families", families)}
      <label className="field">
        <span>Filter by ids, families, levels or wildcards, separated by commas</span>
        <input
          placeholder="All"
          value={select.join(",")}
          onChange={({ target }) => change({ select: splitAround(target.value, ",", [...tags, ...families]) })}
        />
      </label>
      <ErrorNotice error={filtered.error} />
      <div className="line">
        <input
          type="search"
          aria-label="Find a control"
          placeholder="Find a control"
          value={search}
          onChange={({ target }) => setSearch(target.value)}
        />
        <Button className="quiet small" onClick={() => change({ select: [] })}>
          All
        </Button>
        <Button className="quiet small" onClick={() => change({ select: [NOTHING] })}>
          None
        </Button>
      </div>
      <ul className="preview scroller ticks">
        {listed.slice(0, LISTED).map(({ id, title, text }) => (
          <li key={id}>
            <label className="cut" title={text}>
              <input type="checkbox" checked={isChosen(id)} onChange={() => tick(id)} /> <b className="id">{id}</b>{" "}
              {title && title !== text && `${title}: `}
              <span className="muted">{text}</span>
            </label>
          </li>
        ))}
        {listed.length > LISTED && (
          <li className="muted">and {formatCount(listed.length - LISTED)} more: narrow the list to see them</li>
        )}
      </ul>
      <p className="muted" role="status">
        {formatCount(all.filter(({ id }) => isChosen(id)).length)} of {plural(all.length, "control")} chosen
      </p>
    </>
  );
}
