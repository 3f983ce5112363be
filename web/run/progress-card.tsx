import { useMutation } from "@tanstack/react-query";
import { grouped, plural } from "../../src/domain/wording.js";
import type { RunState } from "../../src/server/api.js";
import { api } from "../connection/api.js";
import { Button } from "../parts/button.js";
import { Facts } from "../parts/facts.js";
import { ErrorNotice, Problem } from "../parts/states.js";
import { sync, useLive } from "../state/live.js";
import { goTo } from "../state/navigation.js";
import { useQueueView } from "../state/queue-view.js";
import { price } from "../wording.js";

const TITLES: Record<RunState["phase"], string> = {
  running: "Drafting…",
  finished: "The run has finished",
  stopped: "Stopped, with every finished call kept",
  failed: "The run failed",
};

const PROBLEMS_SHOWN = 3;

export function ProgressCard() {
  const run = useLive((live) => live.run);
  const candidates = useQueueView(({ rows }) => rows.length);
  const stop = useMutation({ mutationFn: () => api.run.$delete(), onSuccess: sync });
  if (!run) return null;
  const { phase, progress, notes, problems } = run;
  return (
    <section className="card stack" aria-label="Progress">
      <h2 aria-live="polite">{TITLES[phase]}</h2>
      {progress && <Meter progress={progress} running={phase === "running"} />}
      {[...new Set(notes)].map((note) => (
        <p key={note} className="caption">
          {note}
        </p>
      ))}
      {problems.slice(0, PROBLEMS_SHOWN).map((problem) => (
        <Problem key={problem}>{problem}</Problem>
      ))}
      <ErrorNotice error={stop.error} />
      <div className="buttons">
        {candidates > 0 && (
          <Button className="primary" onClick={() => goTo("queue")}>
            Review {plural(candidates, "candidate")}
          </Button>
        )}
        {phase === "running" && <Button onClick={() => stop.mutate()}>{stop.isPending ? "Stopping…" : "Stop"}</Button>}
      </div>
    </section>
  );
}

function Meter({ progress, running }: { progress: NonNullable<RunState["progress"]>; running: boolean }) {
  const { done, failed, total, inputTokens, outputTokens, dollars, secondsLeft } = progress;
  const left = secondsLeft && (secondsLeft < 90 ? `${Math.ceil(secondsLeft)} s` : `${grouped(secondsLeft / 60)} min`);
  return (
    <>
      <progress aria-label="Calls made" value={done + failed} max={total} />
      <Facts
        facts={{
          Calls: `${grouped(done)}/${grouped(total)}`,
          Tokens: grouped(inputTokens + outputTokens),
          Cost: price(dollars),
        }}
      />
      {running && left ? <p className="muted">About {left} left.</p> : null}
      {failed > 0 && <p>{plural(failed, "call")} not done. The next run tries them again.</p>}
    </>
  );
}
