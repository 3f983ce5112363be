import { PRIORITIES } from "../domain/candidate.js";
import { unsetPlaceholders } from "../domain/placeholders.js";
import { isOverdue } from "../domain/risk.js";
import { dateOf, type Specification } from "../domain/specification.js";
import { breakdown, formatList, plural } from "../domain/wording.js";
import { describeIds, outstandingPhrases } from "../review/describe-baseline.js";
import { capitalised } from "../text/plain-text.js";
import { unsettledIn } from "./readiness.js";
import { unansweredThreats } from "./threats.js";

/** What a reader must know before relying on the specification, by topic. Empty when nothing is outstanding. */
export function outstandingFacts(specification: Specification): Record<string, string> {
  const unanswered = unansweredThreats(specification);
  const unsettled = unsettledIn(specification, unanswered);
  const { controls, parameters, risks, review, system, systemModel, unverifiedNames = [] } = specification;
  const severities = breakdown(
    unanswered.map(({ severity }) => severity),
    [...PRIORITIES],
  );
  const phrases = outstandingPhrases(unsettled, { candidates: review.candidates, severities });
  const listed = (items: { id: string }[], noun: string, problem: string): string =>
    describeIds(
      items.map(({ id }) => id),
      noun,
      problem,
    );
  const withDetail = (phrase: string, detail: string): string => phrase && phrase + detail;
  const needNoReading = review.open + review.deferred - unsettled.unread;
  const notCounted = `. Not counted: ${plural(needNoReading, "undecided candidate")} for excluded controls or earlier versions`;
  const topics = {
    Description: withDetail(
      phrases.unassessed,
      system.changedAt?.length ? ` (${formatList(system.changedAt, 5)})` : "",
    ),
    Stale: phrases.stale,
    Conflicts: phrases.conflicts,
    "Unaddressed threats": phrases.unanswered,
    "Open questions": listed(
      systemModel.questions.filter(({ answer }) => !answer),
      "question",
      "that the description leaves open",
    ),
    "Values to set": phrases.blanks,
    "Control values": listed(
      controls.filter(
        (control) => control.requirements.length > 0 && unsetPlaceholders(control, parameters).length > 0,
      ),
      "control",
      "with a value that the catalogue leaves to the organisation, and nobody has set",
    ),
    Wording: phrases.unclear,
    "Failed verification": phrases.failed,
    "Overdue risks": listed(
      risks.filter((risk) => isOverdue(risk, dateOf(specification))),
      "accepted risk",
      "past the date for review",
    ),
    "Not covered": phrases.uncovered,
    Unconfirmed: phrases.unconfirmed,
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
