import { useQuery } from "@tanstack/react-query";
import type { HistoryEntry } from "../../src/server/api.js";
import { api, ask } from "../connection/api.js";
import { explain } from "../parts/advice.js";
import { Button } from "../parts/button.js";
import { SideBySide } from "../parts/diff.js";
import { showCandidate } from "../state/navigation.js";
import { candidatesOf, dismiss, isUndoOrRedo, type Refused } from "../state/outbox.js";
import { rowIn, useQueueView } from "../state/queue-view.js";
import { obstaclesTo, saveAnyway, undoWithObstacles } from "../state/refusals.js";

/** A decision that the server did not take: why, what was typed for it, and what to do next. */
export function RefusedAlert({ refusal }: { refusal: Refused }) {
  const { batch, error } = refusal;
  const rows = useQueueView((view) => view.rows);
  const candidate = error.fields.candidate ?? candidatesOf(batch.requests)[0];
  const isConflict = error.code === "conflict" && !isUndoOrRedo(batch);
  const theirs = useTheirDecisions(refusal, isConflict);
  const textOf = (id: string): string | undefined => rowIn(rows, id)?.text;
  const obstacles = obstaclesTo(refusal);
  return (
    <div className="notice bad stack" role="alert">
      <div className="spread">
        <p>
          <b>Not saved: {batch.label}.</b>{" "}
          {theirs?.length ? "Someone else made a decision on it first." : explain(error)}
        </p>
        {candidate && <Button onClick={() => showCandidate(candidate)}>Show it</Button>}
        {theirs && (
          <Button onClick={() => saveAnyway(refusal, { decisions: theirs.map(({ number }) => number), textOf })}>
            Save mine anyway
          </Button>
        )}
        {obstacles.length > 0 && (
          <Button onClick={() => undoWithObstacles(refusal)}>Undo {obstacles.length > 1 ? "those" : "that"} too</Button>
        )}
        <Button onClick={() => dismiss(refusal)}>{isUndoOrRedo(batch) ? "Cancel" : "Discard mine"}</Button>
      </div>
      {theirs?.map(({ number, by, summary }) => (
        <p key={number}>
          <b>{by}:</b> {summary}
        </p>
      ))}
      <Values refusal={refusal} textOf={isConflict ? textOf : () => undefined} />
    </div>
  );
}

/**
 * What others decided since the batch's author looked. It is fetched once, so that saving anyway overrules nothing
 * newer.
 */
function useTheirDecisions({ batch, error }: Refused, enabled: boolean): HistoryEntry[] | undefined {
  const own = new Set(candidatesOf(batch.requests));
  const standsInTheWay = ({ number, client, subjects, undone }: HistoryEntry): boolean =>
    error.fields.decisions?.includes(number) ||
    (!undone && client !== batch.client && subjects.some((id) => own.has(id)));
  return useQuery({
    queryKey: ["conflict", batch.id],
    queryFn: () => ask(api.history.$get({ query: { after: batch.seen, last: Number.MAX_SAFE_INTEGER } })),
    select: ({ entries }) => entries.filter(standsInTheWay).reverse(),
    staleTime: Number.POSITIVE_INFINITY,
    enabled,
  }).data;
}

/** Each wording as it is now beside the analyst's, or else the two decisions, or else whatever was typed. */
function Values({ refusal: { batch, error }, textOf }: { refusal: Refused; textOf(id: string): string | undefined }) {
  const wordings = batch.requests.flatMap((request) => {
    if (!("candidate" in request)) return [];
    const written = (request.kind === "accept" || request.kind === "edit") && request.text;
    const [now, yours] = [textOf(request.candidate), written || request.seenText];
    if (!now || !yours || now === yours) return [];
    return (
      <SideBySide
        key={request.candidate}
        left={{ heading: `${request.candidate} now`, text: now }}
        right={{ heading: written ? "Yours" : "As you read it", text: yours }}
      />
    );
  });
  if (wordings.length > 0) return wordings;
  const { yours, theirs } = error.fields;
  if (yours && theirs && !isUndoOrRedo(batch))
    return <SideBySide left={{ heading: "Theirs", text: theirs }} right={{ heading: "Yours", text: yours }} />;
  const [first] = batch.requests;
  const typed = first && (("text" in first && first.text) || ("reason" in first && first.reason));
  return typed && <q>{typed}</q>;
}
