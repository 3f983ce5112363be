import { keepPreviousData, useMutation, useQuery } from "@tanstack/react-query";
import type { Estimate, RunForm } from "../../src/server/api.js";
import { ask } from "../connection/request.js";
import { Button } from "../parts/button.js";
import { Facts } from "../parts/facts.js";
import { Loading, Problem } from "../parts/states.js";
import { sync, useLive } from "../state/live.js";
import { counted, figure, price } from "../wording.js";
import { useSettled } from "./form.js";

/** A run can start only from an estimate of that very run, which names every host that the description goes to. */
export function EstimateCard({ request, lacking }: { request: RunForm; lacking: string | undefined }) {
  const [body, settled] = useSettled(request);
  const running = useLive(({ run }) => run?.phase === "running");
  const estimate = useQuery({
    queryKey: ["project", "estimate", body],
    queryFn: () => ask<Estimate>("estimate", { body }),
    enabled: settled && !lacking && !running,
    placeholderData: keepPreviousData,
  });
  const start = useMutation({ mutationFn: () => ask("run", { body }), onSuccess: sync });
  if (running) return null;

  const { data, error, isPlaceholderData } = estimate;
  const ready = !lacking && settled && !error && !isPlaceholderData && !start.isPending && Boolean(data?.models.length);
  return (
    <section className="card stack" aria-label="Estimate">
      <h2>Estimate</h2>
      {lacking ? (
        <p className="muted">Name {lacking} to see the calls, the cost and who would receive the description.</p>
      ) : error ? (
        <Problem retry={() => estimate.refetch()}>{error.message}</Problem>
      ) : data ? (
        <Figures estimate={data} />
      ) : (
        <Loading />
      )}
      {start.error && <Problem>{start.error.message}</Problem>}
      <Button className="primary" disabled={!ready} onClick={() => start.mutate()}>
        Start drafting
      </Button>
    </section>
  );
}

function Figures({ estimate }: { estimate: Estimate }) {
  const { models, calls, controls, runs, candidates, inputTokens, outputTokens, dollars, notes } = estimate;
  const remarks = notes.map((note) => (
    <p key={note} className="notice">
      {note}
    </p>
  ));
  if (models.length === 0)
    return [remarks, <p key="done">Everything is drafted. Add runs, models or controls to draft more.</p>];
  return (
    <>
      <Facts
        facts={{ Calls: figure(calls.pending), Tokens: figure(inputTokens + outputTokens), Cost: price(dollars) }}
      />
      <p>
        {counted(controls, "control")} with up to {counted(runs, "run")} each, for roughly{" "}
        {counted(candidates, "candidate")} to review.
      </p>
      <ul className="notice info stack">
        {models.map(({ model, host, calls: count, dollars: cost }) => (
          <li key={model}>
            The description goes to <b>{host}</b>
            <p className="caption">
              {model} · {counted(count, "call")} · cost {price(cost)}
            </p>
          </li>
        ))}
      </ul>
      {remarks}
    </>
  );
}
