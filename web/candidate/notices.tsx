import { SECTIONS } from "../../src/domain/sections.js";
import { isUnread } from "../../src/review/candidate.js";
import type { CandidateDetail, Flag, Row } from "../../src/server/api.js";
import { CLIENT } from "../connection/client-id.js";
import { Button, CandidateLink } from "../parts/button.js";
import { SideBySide } from "../parts/diff.js";
import { CommandButton } from "../queue/action-bar.js";
import { DECIDING } from "../shell/commands.js";
import { markSeen, rowIn, useQueueView } from "../state/queue-view.js";
import { queueRevision } from "../state/shown.js";
import { formatTime, label } from "../wording.js";

const FLAGS: Record<Flag["kind"], string> = {
  "unknown-citation": "Cites a passage that does not exist",
  "unknown-element": "Names something that is not in the description",
  "unknown-number": "Gives a number that has no source",
  "unlike-its-drafts": "Has little in common with its drafts, such as",
  overtaken: "Affected by a change to the description",
};

/** What the analyst must not overlook. */
export function Notices({ row, detail }: { row: Row; detail: CandidateDetail | undefined }) {
  const decided = detail?.status === row.status ? detail.decided : null;
  const kind = decided?.alreadyCovered ? "Already covered" : decided?.hallucination && label(decided.hallucination);
  return (
    <>
      <ChangedWhileReading row={row} detail={detail} />
      {decided && (
        <p className="notice">
          <b>{decided.retired ? "Retired" : label(row.status)}</b> by {decided.by}, {formatTime(decided.at)}.{" "}
          {[kind, decided.reason].filter(Boolean).join(": ")}
        </p>
      )}
      {row.stale && detail && <Changes detail={detail} />}
      {(row.section === "outdated" || row.section === "excluded") && (
        <p className="notice warn">{SECTIONS[row.section]}.</p>
      )}
      <Related row={row} />
      {row.flags.length > 0 && (
        <ul className="notice warn">
          {Array.from(
            Map.groupBy(row.flags, (flag) => flag.kind),
            ([flagged, flags]) => (
              <li key={flagged}>
                {FLAGS[flagged]}: <b>{flags.map((flag) => flag.detail).join(", ")}</b>
              </li>
            ),
          )}
        </ul>
      )}
    </>
  );
}

/** Until it is acknowledged, a decision on this candidate is refused as a conflict. */
function ChangedWhileReading({ row, detail }: { row: Row; detail: CandidateDetail | undefined }) {
  const seen = useQueueView((view) => view.seen);
  const theirs = detail?.history.findLast(({ number, client }) => number > seen.revision && client !== CLIENT);
  if (!theirs && (seen.text ?? row.text) === row.text) return null;
  return (
    <div className="notice warn spread" role="alert">
      <p>
        <b>Changed while you were reading.</b> {theirs ? `${theirs.by}: ${theirs.summary}` : "It has a new wording."}
      </p>
      <Button className="small" onClick={() => markSeen(Math.max(queueRevision(), theirs?.number ?? 0))}>
        I have seen it
      </Button>
    </div>
  );
}

export const ChangeList = ({ changes }: Pick<CandidateDetail, "changes">) =>
  changes.map(({ summary, before, after }) => (
    <div key={summary + before} className="stack">
      <p>{summary}</p>
      {(before || after) && (
        <SideBySide left={{ heading: "Before", text: before }} right={{ heading: "Now", text: after ?? "(gone)" }} />
      )}
    </div>
  ));

const Changes = ({ detail }: { detail: CandidateDetail }) => (
  <div className="notice warn stack">
    <div className="spread">
      <b>Something that it is based on has changed</b>
      <CommandButton command={DECIDING.confirm} className="small">
        Still right
      </CommandButton>
    </div>
    <ChangeList changes={detail.changes} />
  </div>
);

function Related({ row }: { row: Row }) {
  const other = useQueueView(({ rows }) => rowIn(rows, row.related));
  if (!other || !(isUnread(row) || row.status === "duplicate")) return null;
  const relation =
    row.status === "duplicate"
      ? "A duplicate of"
      : row.section === "variant"
        ? "Was drafted along with"
        : "Nearly the same as";
  const link = <CandidateLink id={other.id} name={other.requirement} />;
  return (
    <div className="notice info stack">
      <div className="spread">
        <b>
          {relation} {link}
        </b>
        {isUnread(row) && (
          <CommandButton command={DECIDING.duplicate} className="small">
            Dismiss as a duplicate
          </CommandButton>
        )}
      </div>
      <SideBySide
        left={{ heading: "This candidate", text: row.text }}
        right={{ heading: `${other.requirement ?? other.id}, ${other.status}`, text: other.text }}
      />
    </div>
  );
}
