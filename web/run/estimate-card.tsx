import { keepPreviousData, useMutation, useQuery } from "@tanstack/react-query";
import { formatCount, formatDollars, plural } from "../../src/domain/wording.js";
import type { Estimate, RunForm } from "../../src/server/api.js";
import { api, ask } from "../connection/api.js";
import { Button } from "../parts/button.js";
import { Facts } from "../parts/facts.js";
import { ErrorNotice, Loading } from "../parts/states.js";
import { sync, useLive } from "../state/live.js";
import { AccessList, ConsentRequest } from "./consent.js";
import { useDebounced } from "./form.js";

interface Props {
  request: RunForm;
  /** What must still be named. */
  lacking?: string;
  onStarted?(): void;
}

/** A run can start only from an estimate of that very run, which names every host that the description goes to. */
export function EstimateCard({ request, lacking, onStarted }: Props) {
  const [body, settled] = useDebounced(request);
  const running = useLive(({ run }) => run?.phase === "running");
  const estimate = useQuery({
    queryKey: ["project", "estimate", body],
    queryFn: () => ask(api.estimate.$post({ json: body })),
    enabled: settled && !lacking && !running,
    placeholderData: keepPreviousData,
  });
  const start = useMutation({
    mutationFn: () => api.run.$post({ json: body }),
    onSuccess: () => sync().then(onStarted),
  });
  if (running) return null;

  const { data, error, isPlaceholderData } = estimate;
  const current = !lacking && settled && !isPlaceholderData;
  const unconsented = (error ? error.fields.access : data?.needsConsent) ?? [];
  const hasCalls = Boolean(data?.models.length);
  // With no call to make, a run still saves the settings, which is how a model is removed.
  const onlySaves = data !== undefined && !hasCalls && Object.values(body).some((value) => value !== undefined);
  const ready = current && !error && !start.isPending && unconsented.length === 0 && (hasCalls || onlySaves);
  return (
    <section className="card stack" aria-label="Estimate">
      <h2>Estimate</h2>
      {lacking ? (
        <p className="muted">Add {lacking} to see the calls, the cost and who would receive the description.</p>
      ) : error ? (
        unconsented.length === 0 && <ErrorNotice error={error} retry={() => estimate.refetch()} />
      ) : data ? (
        <Figures estimate={data} />
      ) : (
        <Loading />
      )}
      {current && unconsented.length > 0 && <ConsentRequest access={unconsented} request={body} />}
      <ErrorNotice error={start.error} />
      <Button className="primary" disabled={!ready} onClick={() => start.mutate()}>
        {onlySaves ? "Save the settings" : "Start drafting"}
      </Button>
    </section>
  );
}

function Figures({ estimate }: { estimate: Estimate }) {
  const { models, calls, controls, runs, candidates, inputTokens, outputTokens, dollars, notes, budgetWarning } =
    estimate;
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
        facts={{
          Calls: formatCount(calls.pending),
          Tokens: formatCount(inputTokens + outputTokens),
          Cost: formatDollars(dollars),
        }}
      />
      {estimate.readsChange && <p>A model will read the change, and draft only for what it adds.</p>}
      {controls > 0 && (
        <p>
          {plural(runs, "run")} over {plural(controls, "control")}, for roughly {plural(candidates, "candidate")} to
          review.
        </p>
      )}
      {estimate.images > 0 && <p>A model is first shown {plural(estimate.images, "image")}, one in each call.</p>}
      <ul className="notice info stack">
        {models.map(({ model, host, calls: count, dollars: cost }) => (
          <li key={model}>
            The description goes to <b>{host}</b>
            <p className="caption">
              {model} · {plural(count, "call")} · cost {formatDollars(cost)}
            </p>
          </li>
        ))}
      </ul>
      {estimate.needsConsent.length < estimate.access.length && <AccessList access={estimate.access} />}
      {budgetWarning && (
        <p className="notice warn" role="alert">
          {budgetWarning}
        </p>
      )}
      {remarks}
    </>
  );
}
