import type { CandidateDetail, Row } from "../../src/server/api.js";
import { CandidateLink } from "../parts/button.js";
import { Folded } from "../parts/folded.js";
import { useQueueView } from "../state/queue-view.js";
import { mostSimilarFirst } from "../state/similarity.js";
import { formatTime } from "../wording.js";

/** The requirements already accepted under its control, for spotting duplicates. */
export function AcceptedHere({ row: own }: { row: Row }) {
  const { id, control } = own;
  const accepted = useQueueView((view) => view.accepted).filter((row) => row.control === control && row.id !== id);
  if (accepted.length === 0) return null;
  return (
    <section className="stack">
      <h3>Already accepted under {control}</h3>
      <Folded items={mostSimilarFirst(accepted, own)} first={2} noun="requirement" className="accepted-here">
        {(row) => (
          <li key={row.id}>
            <CandidateLink id={row.id} name={row.requirement} />
            <p>{row.text}</p>
          </li>
        )}
      </Folded>
    </section>
  );
}

/** Its notes and decisions, oldest first. */
export const Record = ({ detail: { history } }: { detail: CandidateDetail }) =>
  history.length > 0 && (
    <section className="stack">
      <h3>History</h3>
      <ul className="stack">
        {history.map(({ number, summary, by, at, undone }) => (
          <li key={number}>
            {undone ? <s className="muted">{summary}</s> : summary}{" "}
            <span className="caption">
              {by}, {formatTime(at)}
            </span>
          </li>
        ))}
      </ul>
    </section>
  );
