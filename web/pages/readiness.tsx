import { plural } from "../../src/domain/wording.js";
import type { Overview } from "../../src/server/api.js";
import { Button } from "../parts/button.js";
import { goTo, showCandidate, showQueue } from "../state/navigation.js";
import { useQueueView } from "../state/queue-view.js";

function showRequirement(id: string | undefined): void {
  const row = useQueueView.getState().accepted.find(({ requirement }) => requirement === id);
  if (row) showCandidate(row.id);
}

/** What an export would warn of, each with a link to it. */
export function Readiness({ status: { accepted, unsettled } }: { status: Overview["status"] }) {
  const { uncovered, unconfirmed, stale, blanks, unclear, unread } = unsettled;
  const toCoverage = (): void => goTo("coverage");
  const gaps = [
    { count: uncovered.length, noun: "control", problem: "with nothing accepted", show: toCoverage },
    { count: unconfirmed.length, noun: "exclusion", problem: "that nobody has confirmed", show: toCoverage },
    { count: stale.length, noun: "requirement", problem: "marked stale", show: () => showQueue({ show: "stale" }) },
    {
      count: blanks.length,
      noun: "requirement",
      problem: "with a blank to fill",
      show: () => showRequirement(blanks[0]),
    },
    {
      count: unclear.length,
      noun: "requirement",
      problem: "with unclear wording",
      show: () => goTo("requirements", { show: "doubtful" }),
    },
    { count: unread, noun: "candidate", problem: "still to read", show: () => showQueue({}) },
  ].filter(({ count }) => count > 0);
  return (
    <section className="card stack">
      <h2>{plural(accepted, "requirement")} to export</h2>
      {gaps.length === 0 && (
        <p className="notice good">
          Everything is read, every control is accounted for, and nothing is stale or blank.
        </p>
      )}
      {gaps.map(({ count, noun, problem, show }) => (
        <div key={problem} className="notice warn spread">
          <p>
            {plural(count, noun)} {problem}
          </p>
          <Button className="small" onClick={show}>
            Show
          </Button>
        </div>
      ))}
    </section>
  );
}
