import { PRIORITIES } from "../domain/candidate.js";
import { dateOf, type Specification } from "../domain/specification.js";
import { breakdown, formatList, plural } from "../domain/wording.js";
import { outstandingPhrases } from "../review/describe-baseline.js";
import { capitalised } from "../text/plain-text.js";
import { unsettledIn } from "./readiness.js";
import { unansweredThreats } from "./threats.js";

/** What a reader must know before relying on the specification, by topic. Empty when nothing is outstanding. */
export function outstandingFacts(specification: Specification): Record<string, string> {
  const unanswered = unansweredThreats(specification);
  const unsettled = unsettledIn(specification, { unanswered, at: dateOf(specification) });
  const { review, system, unverifiedNames = [] } = specification;
  const severities = breakdown(
    unanswered.map(({ severity }) => severity),
    [...PRIORITIES],
  );
  const phrases = outstandingPhrases(unsettled, { candidates: review.candidates, severities });
  const withDetail = (phrase: string, detail: string): string => phrase && phrase + detail;
  const needNoReading = review.open + review.deferred - unsettled.unread;
  const notCounted = `. Not counted: ${plural(needNoReading, "undecided candidate")} for excluded controls or earlier versions`;
  const topics = {
    Description: withDetail(
      phrases.unassessed,
      system.changedAt?.length
        ? ` (${formatList(
            system.changedAt.map((place) => `“${place}”`),
            5,
          )})`
        : "",
    ),
    "Not drafted": phrases.undrafted,
    Stale: phrases.stale,
    Conflicts: phrases.conflicts,
    "Unaddressed threats": phrases.unanswered,
    "Open questions": phrases.questions,
    "Values to set": phrases.blanks,
    "Control values": phrases.unsetControls,
    Wording: phrases.unclear,
    "Failed verification": phrases.failed,
    "Overdue risks": phrases.overdue,
    "Not covered": phrases.uncovered,
    Unconfirmed: phrases.unconfirmed,
    "Unfinished runs": phrases.unfinishedRuns,
    "Left unread": withDetail(
      phrases.unread,
      `. Valid requirements may be among them${needNoReading > 0 ? notCounted : ""}`,
    ),
    "Unverified names":
      unverifiedNames.length > 0 &&
      `Decisions by ${formatList(unverifiedNames, Infinity)} came in an uploaded project. The server could not verify who made them`,
  };
  return Object.fromEntries(
    Object.entries(topics).flatMap(([topic, text]) => (text ? [[topic, `${capitalised(text)}.`]] : [])),
  );
}
