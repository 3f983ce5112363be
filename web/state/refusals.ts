// What the analyst can do with a batch that the server has refused.
import { decide } from "./decisions.js";
import { sync } from "./live.js";
import { dismiss, onRefusal, type Refused } from "./outbox.js";
import { markSeen } from "./queue-view.js";
import { perform } from "./undo.js";

/** Sends a refused decision again. It overrules the decisions and wordings that its alert showed, and nothing later. */
export function saveAnyway(
  refusal: Refused,
  shown: { decisions: number[]; textOf(id: string): string | undefined },
): void {
  const { requests, seen = 0 } = refusal.batch;
  dismiss(refusal);
  decide(
    requests.map((request) =>
      "candidate" in request && "seenText" in request && request.seenText
        ? { ...request, seenText: shown.textOf(request.candidate) }
        : request,
    ),
    Math.max(seen, ...shown.decisions),
  );
}

/** The decisions that stand in the way of a refused undo, and could be undone with it. */
export function obstaclesTo({ batch: { requests }, error }: Refused): number[] {
  if (requests.some(({ kind }) => kind !== "undo")) return [];
  const tried = requests.map((request) => "decision" in request && request.decision);
  return (error.fields.decisions ?? []).filter((number) => !tried.includes(number));
}

/** Sends a refused undo again, together with its obstacles. The newest goes first, and the undo itself last. */
export function undoWithObstacles(refusal: Refused): void {
  const { label, requests } = refusal.batch;
  const earlier = requests.slice(0, -1).flatMap((request) => ("decision" in request && request.decision) || []);
  const numbers = [...earlier, ...obstaclesTo(refusal)].sort((a, b) => b - a);
  dismiss(refusal);
  perform({
    label: earlier.length > 0 ? label : `${label} and what builds on it`,
    requests: [...numbers.map((decision) => ({ kind: "undo" as const, decision })), ...requests.slice(-1)],
  });
  markSeen();
}

// So that the alert can show what the candidate has become.
onRefusal(sync);
