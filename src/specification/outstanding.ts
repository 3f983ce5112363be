import { PRIORITIES } from "../domain/candidate.js";
import { unsetPlaceholders } from "../domain/placeholders.js";
import { isOverdue } from "../domain/risk.js";
import { dateOf, type Specification } from "../domain/specification.js";
import { breakdown, formatList, grouped, plural } from "../domain/wording.js";
import { unsettledIn } from "./readiness.js";
import { unansweredThreats } from "./threats.js";

/** What a reader must know before relying on the specification, by topic. Empty when nothing is outstanding. */
export function outstandingFacts(specification: Specification): Record<string, string> {
  const unanswered = unansweredThreats(specification);
  const unsettled = unsettledIn(specification, unanswered);
  const { unread, stale, blanks, unclear, uncovered, unconfirmed, conflicts = [], failed = [] } = unsettled;
  const { controls, parameters, risks, review, system, systemModel, unverifiedNames = [] } = specification;
  const severities = breakdown(
    unanswered.map(({ severity }) => severity),
    [...PRIORITIES],
  );
  const listed = (ids: string[], noun: string, text: string): string | false =>
    ids.length > 0 && `${plural(ids.length, noun)} ${text} (${formatList(ids)}).`;
  const idsOf = (items: { id: string }[]): string[] => items.map(({ id }) => id);
  const needNoReading = review.open + review.deferred - unread;
  const topics = {
    Description:
      system.unassessed &&
      `It has changed${system.changedAt?.length ? ` (${formatList(system.changedAt, 5)})` : ""}, and the effect on the requirements has not been assessed.`,
    Stale: listed(
      stale,
      "requirement",
      "accepted before a change to the description, the catalogue or a parameter, and not confirmed since",
    ),
    Conflicts: listed(
      conflicts,
      "requirement",
      "kept although a model found that the design as described contradicts it",
    ),
    "Unaddressed threats": listed(
      idsOf(unanswered),
      "threat",
      `with no requirement and no accepted risk: ${severities}`,
    ),
    "Open questions": listed(
      idsOf(systemModel.questions.filter(({ answer }) => !answer)),
      "question",
      "that the description leaves open",
    ),
    "Values to set": listed(blanks, "requirement", "with a value that nobody has given yet"),
    "Control values": listed(
      idsOf(
        controls.filter(
          (control) => control.requirements.length > 0 && unsetPlaceholders(control, parameters).length > 0,
        ),
      ),
      "control",
      "with a value that the catalogue leaves to the organisation, and nobody has set",
    ),
    Wording: listed(unclear, "requirement", "with a vague term, several obligations or no subject"),
    "Failed verification": listed(failed, "requirement", "with failing evidence"),
    "Overdue risks": listed(
      idsOf(risks.filter((risk) => isOverdue(risk, dateOf(specification)))),
      "accepted risk",
      "past the date for review",
    ),
    "Not covered": listed(uncovered, "control", "neither covered nor excluded"),
    Unconfirmed: listed(unconfirmed, "control", "excluded by models, and not confirmed by a person"),
    "Left unread":
      unread > 0 &&
      `${grouped(unread)} of ${plural(review.candidates, "candidate")} unread or deferred. Valid requirements may be among them.${needNoReading > 0 ? ` Not counted: ${plural(needNoReading, "undecided candidate")} for excluded controls or earlier versions.` : ""}`,
    "Unverified names":
      unverifiedNames.length > 0 &&
      `Decisions by ${formatList(unverifiedNames, Infinity)} came in an uploaded project. The server could not verify who made them.`,
  };
  return Object.fromEntries(Object.entries(topics).filter((topic): topic is [string, string] => Boolean(topic[1])));
}
