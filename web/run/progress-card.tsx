import { useMutation } from "@tanstack/react-query";
import { useEffect, useRef } from "react";
import { unique } from "../../src/domain/collections.js";
import { formatCount, formatDollars, formatDuration, plural } from "../../src/domain/wording.js";
import type { RunState } from "../../src/server/api.js";
import { ReviewChangesButton } from "../changes/changes-page.js";
import { api } from "../connection/api.js";
import { Button } from "../parts/button.js";
import { Facts } from "../parts/facts.js";
import { ErrorNotice } from "../parts/states.js";
import { sync, useLive } from "../state/live.js";
import { goTo } from "../state/navigation.js";
import { useQueueView } from "../state/queue-view.js";
import { UnfinishedRun } from "./unfinished-run.js";

const TITLES: Record<RunState["phase"], string> = {
  running: "Drafting…",
  finished: "The run has finished",
  incomplete: "The run is incomplete",
  stopped: "Stopped, with every finished call kept",
  failed: "The run failed",
};

const PROBLEMS_SHOWN = 3;

export function ProgressCard() {
  const run = useLive((live) => live.run);
  const candidates = useQueueView(({ rows }) => rows.filter(({ status }) => status === "open").length);
  const stop = useMutation({ mutationFn: () => api.run.$delete(), onSuccess: sync });
  const heading = useRef<HTMLHeadingElement>(null);
  // The button that starts a run may be far down the page.
  useEffect(() => {
    if (run?.phase === "running") heading.current?.scrollIntoView({ block: "center" });
  }, [run?.phase]);
  if (!run) return <UnfinishedRun />;
  const { phase, progress, notes, problems } = run;
  return (
    <section className="card stack" aria-label="Progress">
      <h2 aria-live="polite" ref={heading}>
        {TITLES[phase]}
      </h2>
      {progress && <Meter progress={progress} running={phase === "running"} />}
      {unique(notes).map((note) => (
        <p key={note} className="caption">
          {note}
        </p>
      ))}
      {problems.slice(0, PROBLEMS_SHOWN).map((problem) => (
        <ErrorNotice key={problem.message} error={problem} />
      ))}
      {(phase === "failed" || phase === "incomplete") && (
        <p>Fix the problems above, then start again. Finished calls are not repeated.</p>
      )}
      <ErrorNotice error={stop.error} />
      <div className="buttons">
        {phase !== "running" && <ReviewChangesButton />}
        {candidates > 0 && (
          <Button className="primary" onClick={() => goTo("queue")}>
            Review {plural(candidates, "candidate")}
          </Button>
        )}
        {phase === "running" && (
          <Button needs="owner" onClick={() => stop.mutate()}>
            {stop.isPending ? "Stopping…" : "Stop"}
          </Button>
        )}
      </div>
    </section>
  );
}

function Meter({ progress, running }: { progress: NonNullable<RunState["progress"]>; running: boolean }) {
  const { done, failed, total, retries, silences, inputTokens, outputTokens, dollars, secondsLeft } = progress;
  return (
    <>
      <progress aria-label="Calls answered" value={done} max={total} />
      <Facts
        facts={{
          Calls: `${formatCount(done)}/${formatCount(total)}`,
          Tokens: formatCount(inputTokens + outputTokens),
          Cost: formatDollars(dollars),
        }}
      />
      {running && secondsLeft ? <p className="muted">About {formatDuration(secondsLeft)} left.</p> : null}
      {running &&
        silences.map(({ host, seconds, timeoutSeconds }) => (
          <p key={host} className="notice warn">
            There has been no reply from {host} for {seconds} s. A slow model may need longer: the timeout is{" "}
            {formatDuration(timeoutSeconds)}. If the server hangs, stop the run, check the server or set a shorter
            timeout, and start again.
          </p>
        ))}
      {retries > 0 && <p className="muted">{plural(retries, "repeated attempt")}.</p>}
      {failed > 0 && <p>{plural(failed, "call")} not done.</p>}
    </>
  );
}
