import type { Specification } from "../../src/domain/specification.js";
import { Folded } from "../parts/folded.js";
import { formatTime } from "../wording.js";

export const RetiredList = ({ specification: { retired } }: { specification: Specification }) => (
  <section className="card stack">
    <p className="muted">
      {retired.length === 0
        ? "No requirement has been withdrawn."
        : "Each was a requirement until it was retired, rejected, merged, dismissed as a duplicate or returned to review. Documents and comparisons list them all as retired."}
    </p>
    <Folded items={retired} first={100} noun="requirement" className="entries">
      {({ id, title, text, reason, by, at }) => (
        <li key={id} className="stack">
          <h3>
            <span className="id">{id}</span> {title}
          </h3>
          <p className="statement muted">{text}</p>
          <p>
            {reason}{" "}
            <span className="caption">
              {by}, {formatTime(at)}
            </span>
          </p>
        </li>
      )}
    </Folded>
  </section>
);
