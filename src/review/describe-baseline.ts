import type { Baseline, Unsettled } from "../domain/baseline.js";
import { formatCount, formatList, plural } from "../domain/wording.js";

export const describeCounts = ({ counts: { requirements, added, changed, retired } }: Baseline): string =>
  `${plural(requirements, "requirement")}: ${formatCount(added)} added, ${formatCount(changed)} changed, ${formatCount(retired)} retired`;

/** Such as "2 requirements with failing evidence (REQ-001, REQ-004)". Empty if there are none. */
const describeIds = (ids: string[] | undefined, noun: string, problem: string): string =>
  ids?.length ? `${plural(ids.length, noun)} ${problem} (${formatList(ids)})` : "";

/** What a document can add, since it has the whole specification. */
interface Details {
  /** How many there are in all. */
  candidates?: number;
  /** Of the unaddressed threats, such as "1 critical, 2 high". */
  severities?: string;
}

/** The one wording of each outstanding matter, for approvers and for documents. Empty where there is none. */
export const outstandingPhrases = (
  unsettled: Unsettled,
  { candidates, severities }: Details = {},
): Record<keyof Unsettled, string> => ({
  unassessed: unsettled.unassessed ? "a change to the description whose effect has not been assessed" : "",
  undrafted: unsettled.undrafted
    ? "a change to the description that needs new requirements, which no run has drafted yet"
    : "",
  stale: describeIds(
    unsettled.stale,
    "requirement",
    "accepted before a change to the description, the catalogue or a parameter, and not confirmed since",
  ),
  conflicts: describeIds(
    unsettled.conflicts,
    "requirement",
    "kept although a model found that the design as described contradicts it",
  ),
  failed: describeIds(unsettled.failed, "requirement", "with failing evidence"),
  unanswered: describeIds(
    unsettled.unanswered,
    "threat",
    `with no requirement and no accepted risk${severities ? `: ${severities}` : ""}`,
  ),
  overdue: describeIds(unsettled.overdue, "accepted risk", "past the date for review"),
  questions: describeIds(unsettled.questions, "question", "that the description leaves open"),
  blanks: describeIds(unsettled.blanks, "requirement", "with a value that nobody has given yet"),
  unsetControls: describeIds(
    unsettled.unsetControls,
    "control",
    "with a value that the catalogue leaves to the organisation, and nobody has set",
  ),
  unclear: describeIds(unsettled.unclear, "requirement", "with a vague term, several obligations or no subject"),
  uncovered: describeIds(unsettled.uncovered, "control", "neither covered nor excluded"),
  unconfirmed: describeIds(unsettled.unconfirmed, "control", "excluded by models, and not confirmed by a person"),
  unfinishedRuns: describeIds(unsettled.unfinishedRuns, "drafting run", "that failed or did not finish"),
  unread:
    unsettled.unread > 0
      ? `${candidates ? `${formatCount(unsettled.unread)} of ` : ""}${plural(candidates ?? unsettled.unread, "candidate")} unread or deferred`
      : "",
});

export const describeUnsettled = (unsettled: Unsettled): string[] =>
  Object.values(outstandingPhrases(unsettled)).filter(Boolean);
