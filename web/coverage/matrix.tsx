import { type KeyboardEvent, useMemo, useState } from "react";
import { chunksOf } from "../../src/domain/collections.js";
import { formatCount } from "../../src/domain/wording.js";
import { isUnread } from "../../src/review/candidate.js";
import type { ControlAccount, Row } from "../../src/server/api.js";
import { searchFor } from "../../src/text/search-for.js";
import { ControlText } from "../parts/text.js";
import { useQueueView } from "../state/queue-view.js";
import { CandidateList } from "../system/candidate-list.js";
import { useSystem } from "../system/query.js";
import { GapsButton } from "./gaps.js";

/** Controls at a time. All of a large catalogue would be tens of thousands of cells. */
const PAGE = 30;

const STEPS: Record<string, [down: number, across: number]> = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
};

const cellKey = (element: string, control: string): string => `${element} ${control}`;

/** The requirements, and the candidates that await reading, of each element under each control. */
function cellsOf(rows: Row[]): Map<string, Row[]> {
  const counted = rows.filter((row) => row.status === "accepted" || (isUnread(row) && row.section !== "outdated"));
  const cells = new Map<string, Row[]>();
  for (const row of counted) {
    for (const key of row.elements.flatMap((element) => row.controls.map((control) => cellKey(element, control))))
      cells.set(key, [...(cells.get(key) ?? []), row]);
  }
  return cells;
}

/** The whole table is one stop for the Tab key, and the arrows move within it. */
function moveWithArrows(event: KeyboardEvent<HTMLElement>): void {
  const [step, cell] = [STEPS[event.key], event.currentTarget.closest("td")];
  if (!step || !cell) return;
  event.preventDefault();
  const row = cell.closest("table")?.rows[(cell.parentElement as HTMLTableRowElement).rowIndex + step[0]];
  row?.cells[cell.cellIndex + step[1]]?.querySelector("button")?.focus();
}

const bringIntoView = (panel: HTMLElement | null): void => void panel?.scrollIntoView({ block: "nearest" });

export function Matrix({ controls }: { controls: ControlAccount[] }) {
  const { elements } = useSystem();
  const rows = useQueueView((view) => view.rows);
  const cells = useMemo(() => cellsOf(rows), [rows]);
  const [{ search, start }, setView] = useState({ search: "", start: 0 });
  const [chosen, choose] = useState<{ element: string; name: string; control: ControlAccount }>();
  if (elements.length === 0 || controls.length === 0) return null;

  const matches = searchFor(search);
  const applicable = controls.filter(
    ({ id, title, coverage }) => coverage !== "not-applicable" && matches(`${id} ${title ?? ""}`),
  );
  const columns = applicable.slice(start, start + PAGE);
  const chosenKey = chosen && cellKey(chosen.element, chosen.control.id);
  const inChosen = cells.get(chosenKey ?? "") ?? [];
  return (
    <section className="card stack" aria-label="Elements and controls">
      <div className="spread">
        <h2>Elements × controls</h2>
        <div className="line">
          <input
            type="search"
            aria-label="Search the controls"
            placeholder="Search the controls"
            value={search}
            onChange={({ target }) => setView({ search: target.value, start: 0 })}
          />
          {applicable.length > PAGE && (
            <select
              aria-label="Controls shown"
              value={start}
              onChange={({ target }) => setView({ search, start: Number(target.value) })}
            >
              {chunksOf(applicable, PAGE).map((page, index) => (
                <option key={page[0]?.id} value={index * PAGE}>
                  {page[0]?.id} to {page.at(-1)?.id}
                </option>
              ))}
            </select>
          )}
        </div>
      </div>
      <p className="caption">
        Green counts accepted requirements, amber those that meet the control only in part, and blue candidates to read.
        Choose a cell to see them, or to ask for what is missing. {formatCount(applicable.length)} of{" "}
        {formatCount(controls.length)} controls apply
        {search && " and match"}.
      </p>
      <div className="matrix">
        <table>
          <thead>
            <tr>
              <td />
              {columns.map(({ id, title }) => (
                <th key={id} scope="col" title={title}>
                  <span>
                    {id} {title}
                  </span>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {elements.map(({ id: element, name }, down) => (
              <tr key={element}>
                <th scope="row" title={name}>
                  {name}
                </th>
                {columns.map((control, across) => {
                  const key = cellKey(element, control.id);
                  const all = cells.get(key) ?? [];
                  const requirements = all.filter(({ status }) => status === "accepted");
                  const accepted = requirements.length;
                  const inPart =
                    accepted > 0 &&
                    !control.coveredBy &&
                    requirements.every(({ requirement }) => control.partial?.includes(requirement ?? ""));
                  return (
                    <td key={key}>
                      <button
                        type="button"
                        className={inPart ? "warn" : accepted > 0 ? "good" : all.length > 0 ? "info" : undefined}
                        tabIndex={down + across === 0 ? 0 : -1}
                        aria-label={`${name}, ${control.id}: ${accepted} accepted${inPart ? " in part" : ""}, ${all.length - accepted} to read`}
                        aria-pressed={key === chosenKey}
                        onKeyDown={moveWithArrows}
                        onClick={() => choose({ element, name, control })}
                      >
                        {accepted || all.length || ""}
                      </button>
                    </td>
                  );
                })}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
      {chosen && (
        <div className="notice stack" ref={bringIntoView} key={chosenKey}>
          <div className="spread">
            <b>
              {chosen.name} under {chosen.control.id} {chosen.control.title}
            </b>
            <GapsButton
              focus={{ element: chosen.element, control: chosen.control.id }}
              about={`${chosen.name} under ${chosen.control.id}`}
            />
          </div>
          <p className="muted clamped">
            <ControlText text={chosen.control.text} />
          </p>
          {inChosen.length > 0 ? (
            <CandidateList rows={inChosen} />
          ) : (
            <p>No requirement or candidate addresses this yet.</p>
          )}
        </div>
      )}
    </section>
  );
}
