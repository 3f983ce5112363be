import { formatCount, plural } from "../../src/domain/wording.js";
import { isUnread } from "../../src/review/candidate.js";
import { type Depth, SHORTLIST } from "../state/filters.js";
import { useLive } from "../state/live.js";
import { filter, scoreOf, useQueueView } from "../state/queue-view.js";

const KINDS: Record<Depth["by"], string> = {
  none: "Everything",
  items: "Total items",
  control: "Items per control",
  score: "Down to a score",
};

/** A first budget, and what "read further" adds to it: about half an hour's reading. */
const DEPTH_STEP = 40;

const setDepth = (depth: Depth): void => filter({ depth, unfolded: [] });

/** A depth of this kind that leaves something more to read than the analyst has read. */
export function deepen(by: Depth["by"]): void {
  const { rows, filters } = useQueueView.getState();
  const unread = rows.filter(isUnread);
  const last = unread[DEPTH_STEP - 1] ?? unread.at(-1);
  const values = {
    none: 0,
    items: rows.length - unread.length + Math.min(DEPTH_STEP, unread.length),
    control: SHORTLIST + (filters.depth.by === "control" ? filters.depth.value : 0),
    score: Math.floor((last ? scoreOf(last) : 0) * 100) / 100,
  };
  setDepth({ by, value: values[by] });
}

export function DepthControl() {
  const { by, value } = useQueueView(({ filters }) => filters.depth);
  const queue = useLive((live) => live.queue);
  const input = {
    ...rangeOf(by, queue?.scores ?? [], queue?.controls.length ?? 1),
    // While the field is empty its value is NaN, which folds nothing away.
    value: Number.isNaN(value) ? "" : value,
    onChange: ({ target }: { target: HTMLInputElement }) => setDepth({ by, value: target.valueAsNumber }),
  };
  return (
    <div className="depth">
      <div className="line">
        <label htmlFor="depth">Depth</label>
        <select id="depth" value={by} onChange={({ target }) => deepen(target.value as Depth["by"])}>
          {Object.entries(KINDS).map(([kind, name]) => (
            <option key={kind} value={kind}>
              {name}
            </option>
          ))}
        </select>
        {by !== "none" && <input type="number" aria-label={KINDS[by]} {...input} />}
      </div>
      {by !== "none" && <input type="range" aria-label={`${KINDS[by]}, as a slider`} {...input} />}
      {by !== "none" && <Caption />}
    </div>
  );
}

function Caption() {
  const reach = useQueueView((view) => view.reach);
  const control = useQueueView(({ filters }) => filters.control);
  const all = useLive(({ queue }) => queue?.controls.length ?? 0);
  if (!reach) return <p className="caption">The depth does not limit this search or filter.</p>;
  return (
    <p className="caption">
      <b>{formatCount(reach.toRead)} to read</b>{" "}
      {control ? `under ${control}` : `· ${formatCount(reach.controls)} of ${plural(all, "control")}`} ·{" "}
      {Math.round(reach.votes * 100)}% of the votes
    </p>
  );
}

function rangeOf(by: Depth["by"], scores: number[], controls: number): { min: number; max: number; step: number } {
  if (by !== "score") {
    const max = by === "control" ? Math.ceil((2 * scores.length) / Math.max(1, controls)) : scores.length;
    return { min: 1, max, step: 1 };
  }
  const min = scores.reduce((least, score) => Math.min(least, score), 0);
  const max = scores.reduce((most, score) => Math.max(most, score), 0);
  return { min: Math.floor(min), max: Math.ceil(max), step: 0.01 };
}
