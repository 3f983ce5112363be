import type { Unsettled } from "../../src/domain/baseline.js";
import { plural } from "../../src/domain/wording.js";
import { outstandingPhrases } from "../../src/review/describe-baseline.js";
import type { Overview } from "../../src/server/api.js";
import { capitalised } from "../../src/text/plain-text.js";
import { Button } from "../parts/button.js";
import { goTo, showCandidate, showQueue } from "../state/navigation.js";
import { useQueueView } from "../state/queue-view.js";

function showRequirement(id: string | undefined): void {
  const row = useQueueView.getState().accepted.find(({ requirement }) => requirement === id);
  if (row) showCandidate(row.id);
}

/** What an export would warn of, each with a link to it. */
export function Readiness({ status: { accepted, unsettled } }: { status: Overview["status"] }) {
  const toCoverage = (): void => goTo("coverage");
  const places: Record<keyof Unsettled, () => void> = {
    unassessed: () => goTo("run"),
    undrafted: () => goTo("run"),
    stale: () => showQueue({ show: "stale" }),
    conflicts: () => showRequirement(unsettled.conflicts?.[0]),
    failed: () => showRequirement(unsettled.failed?.[0]),
    unanswered: toCoverage,
    overdue: () => goTo("requirements", { view: "risks" }),
    questions: () => goTo("system"),
    unsetControls: toCoverage,
    blanks: () => showRequirement(unsettled.blanks[0]),
    unclear: () => goTo("requirements", { show: "doubtful" }),
    uncovered: toCoverage,
    unconfirmed: toCoverage,
    unfinishedRuns: () => goTo("run"),
    unread: () => showQueue({}),
  };
  const gaps = Object.entries(outstandingPhrases(unsettled)).flatMap(([matter, problem]) =>
    problem ? { problem, show: places[matter as keyof Unsettled] } : [],
  );
  return (
    <section className="card stack">
      <h2>{plural(accepted, "requirement")} to export</h2>
      {gaps.length === 0 && (
        <p className="notice good">
          Everything is read, every control is accounted for, and nothing is stale or blank.
        </p>
      )}
      {gaps.map(({ problem, show }) => (
        <div key={problem} className="notice warn spread">
          <p>{capitalised(problem)}</p>
          <Button className="small" onClick={show}>
            Show
          </Button>
        </div>
      ))}
    </section>
  );
}
