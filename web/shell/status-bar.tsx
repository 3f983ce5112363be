import { memo } from "react";
import { formatCount, plural } from "../../src/domain/wording.js";
import { Button } from "../parts/button.js";
import { useOutbox } from "../state/outbox.js";
import { useQueueView } from "../state/queue-view.js";
import { useUndo } from "../state/undo.js";
import { DECIDING } from "./commands.js";

export function StatusBar() {
  const { waiting, stalled, refused, receipt } = useOutbox();
  const [first, ...others] = receipt?.decisions ?? [];
  const state = stalled || refused.length > 0 ? "bad" : waiting.length > 0 ? "warn" : "good";
  return (
    <footer className="status">
      <span className={`saved ${state}`}>{{ bad: "Not saved", warn: "Saving…", good: "All saved" }[state]}</span>
      <StepButton name="undo" />
      <StepButton name="redo" />
      <span className="receipt" role="status">
        {first?.summary}
        {others.length > 0 && `, and ${plural(others.length, "more decision")}`}
      </span>
      <Counts />
    </footer>
  );
}

function StepButton({ name }: { name: "undo" | "redo" }) {
  const step = useUndo((stacks) => stacks[name].at(-1));
  const { does, chord, run } = DECIDING[name];
  return (
    step && (
      <Button className="quiet small" shortcut={chord} onClick={run}>
        <span className="cut">{`${does} “${step.label}”`}</span>
      </Button>
    )
  );
}

const Counts = memo(() => {
  const counts = useQueueView((view) => view.counts);
  const present = Object.entries(counts).filter(([, count]) => count > 0);
  return (
    <div className="counts">
      {present.map(([name, count]) => (
        <span key={name}>
          <b>{formatCount(count)}</b> {name.replace("-", " ")}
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
