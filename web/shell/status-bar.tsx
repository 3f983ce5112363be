import type { Status } from "../../src/server/api.js";
import { Button } from "../parts/button.js";
import { undo } from "../state/decisions.js";
import { useDesk } from "../state/desk.js";
import { useOutbox } from "../state/outbox.js";
import { counted, figure } from "../wording.js";

const TALLIED: Status[] = ["accepted", "rejected", "duplicate", "deferred", "open"];

export function StatusBar() {
  const { waiting, stalled, refused, receipt } = useOutbox();
  const [first, ...others] = receipt ?? [];
  const state = stalled || refused.length > 0 ? "bad" : waiting.length > 0 ? "warn" : "good";
  return (
    <footer className="status">
      <span className={`saved ${state}`}>{{ bad: "Not saved", warn: "Saving…", good: "All saved" }[state]}</span>
      <span className="receipt" role="status">
        {first?.summary}
        {others.length > 0 && `, and ${counted(others.length, "more decision")}`}
      </span>
      {first && first.number > 0 && (
        <Button className="quiet small" shortcut="u" onClick={undo}>
          Undo
        </Button>
      )}
      <Tally />
    </footer>
  );
}

function Tally() {
  const rows = useDesk((desk) => desk.rows);
  const counts: Record<Status, number> = { accepted: 0, rejected: 0, duplicate: 0, deferred: 0, open: 0 };
  for (const { status } of rows) counts[status]++;
  const present = TALLIED.filter((status) => counts[status] > 0);
  return (
    <div className="tally">
      {present.map((status) => (
        <span key={status}>
          <b>{figure(counts[status])}</b> {status}
        </span>
      ))}
      <span className="bar" aria-hidden>
        {present.map((status) => (
          <i key={status} className={status} style={{ flexGrow: counts[status] }} />
        ))}
      </span>
    </div>
  );
}
