import { rowIn, useQueueView } from "../state/queue-view.js";
import { Folded } from "./folded.js";

/** The candidates that an action is about to touch. */
export function WordingList({ ids }: { ids: string[] }) {
  const rows = useQueueView((view) => view.rows);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be within reach of the keyboard
    <div className="wording-list" tabIndex={0}>
      <Folded items={ids} first={50} noun="candidate">
        {(id) => (
          <li key={id}>
            <span className="id">{id}</span> {rowIn(rows, id)?.text}
          </li>
        )}
      </Folded>
    </div>
  );
}
