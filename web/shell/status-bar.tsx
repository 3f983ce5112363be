import { memo } from "react";
import { Button } from "../parts/button.js";
import { undo } from "../state/decisions.js";
import { useDesk } from "../state/desk.js";
import { useOutbox } from "../state/outbox.js";
import { counted, figure } from "../wording.js";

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

const Tally = memo(() => {
  const counts = useDesk((desk) => desk.counts);
  const present = Object.entries(counts).filter(([, count]) => count > 0);
  return (
    <div className="tally">
      {present.map(([name, count]) => (
        <span key={name}>
          <b>{figure(count)}</b> {name}
          {count > 1 && (name === "variant" || name === "duplicate") && "s"}
        </span>
      ))}
      <span className="bar" aria-hidden>
        {present.map(([name, count]) => (
          <i key={name} className={name} style={{ flexGrow: count }} />
        ))}
      </span>
    </div>
  );
});
