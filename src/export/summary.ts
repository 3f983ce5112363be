import { PRIORITIES } from "../domain/candidate.js";
import { groupBy, unique } from "../domain/collections.js";
import { VERIFICATION_LABELS } from "../domain/evidence.js";
import { unsetPlaceholders } from "../domain/placeholders.js";
import { isOverdue } from "../domain/risk.js";
import type { Specification } from "../domain/specification.js";
import { formatList, grouped, plural } from "../domain/wording.js";
import { unsettledIn } from "../specification/readiness.js";
import { threatStandingIn, unansweredThreats } from "../specification/threats.js";
import { joined } from "../text/plain-text.js";
import { breakdown } from "./catalogs.js";
import { isDigest } from "./control-record.js";

export const DOCUMENT_TITLE = "Security requirements specification";

export const documentName = ({ system }: Specification): string => joined([DOCUMENT_TITLE, system.title], ": ");

export const dayOf = (time: string): string => time.slice(0, "YYYY-MM-DD".length);

export const minuteOf = (time: string): string => `${time.slice(0, "YYYY-MM-DD HH:MM".length).replace("T", " ")} UTC`;

/** When the baseline was frozen or, for a draft, when it last changed. */
export const dateOf = ({ baseline, updatedAt }: Specification): string => baseline?.at ?? updatedAt;

export function statusOf({ baseline }: Specification): string {
  if (!baseline) return "Draft";
  return baseline.approvals.length > 0 ? "Approved" : "Awaiting approval";
}

function extractText({ extract, requirements }: Specification): string {
  if (!extract) return "";
  const conditions = joined(
    [extract.element && `concern ${extract.element}`, extract.owner && `are owned by ${extract.owner}`],
    " and ",
  );
  return `Only the requirements that ${conditions}: ${grouped(requirements.length)} of ${grouped(extract.total)}. The version and its approvals are those of the whole.`;
}

export const versionFacts = (specification: Specification): Record<string, string> => ({
  Version: specification.baseline?.name ?? "",
  Status: statusOf(specification),
  Date: specification.baseline ? minuteOf(specification.baseline.at) : dayOf(specification.updatedAt),
  Author: specification.baseline?.author ?? "",
  Extract: extractText(specification),
});

const inAll = (found: string[], kinds?: string[]): string =>
  found.length === 0 ? "None" : `${grouped(found.length)} in all: ${breakdown(found, kinds)}`;

export function summaryFacts(specification: Specification): Record<string, string> {
  const { requirements, systemModel, risks } = specification;
  const threats = systemModel.threats.map(threatStandingIn(specification));
  const checked = requirements.map(({ verificationStatus }) =>
    verificationStatus === "outdated"
      ? "with evidence only for an earlier wording"
      : VERIFICATION_LABELS[verificationStatus].toLowerCase(),
  );
  return {
    Requirements: inAll(
      requirements.map(({ priority }) => priority ?? "with no priority"),
      [...PRIORITIES, "with no priority"],
    ),
    Verification: breakdown(checked),
    Threats: threats.length > 0 ? `${inAll(threats)}. A requirement may answer only a part of a threat.` : "",
    "Accepted risks": risks.length > 0 ? grouped(risks.length) : "None",
  };
}

/** What a reader must know before relying on the specification, by topic. Empty when nothing is outstanding. */
export function outstandingFacts(specification: Specification): Record<string, string> {
  const unanswered = unansweredThreats(specification);
  const unsettled = unsettledIn(specification, unanswered);
  const { unread, stale, blanks, unclear, uncovered, unconfirmed, conflicts = [], failed = [] } = unsettled;
  const { controls, parameters, risks, review, system, systemModel } = specification;
  const severities = breakdown(
    unanswered.map(({ severity }) => severity),
    [...PRIORITIES],
  );
  const listed = (ids: string[], noun: string, text: string): string | false =>
    ids.length > 0 && `${plural(ids.length, noun)} ${text} (${formatList(ids)}).`;
  const idsOf = (items: { id: string }[]): string[] => items.map(({ id }) => id);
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
    "Unanswered threats": listed(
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
    Unconfirmed: listed(unconfirmed, "control", "excluded on the word of models alone"),
    "Left unread":
      unread > 0 &&
      `${grouped(unread)} of ${plural(review.candidates, "candidate")} unread or deferred. Valid requirements may be among them.`,
  };
  return Object.fromEntries(Object.entries(topics).filter((topic): topic is [string, string] => Boolean(topic[1])));
}

export function productionFacts(specification: Specification): Record<string, string> {
  const { production, requirements, project, system, controls } = specification;
  const { accepted, rejected, duplicates: duplicate, deferred, riskAccepted, open, candidates } = specification.review;
  const counts = Object.entries({
    accepted,
    [specification.retired.length > 0 ? "rejected or retired" : "rejected"]: rejected,
    duplicate,
    "accepted as a risk": riskAccepted,
    deferred,
    open,
  }).flatMap(([kind, count]) => (count > 0 ? `${grouped(count)} ${kind}` : []));
  const digests = controls.flatMap(({ catalog: { title, version } }) =>
    isDigest(version) ? `${title}: ${version}` : [],
  );
  const models = [...groupBy(production.runs, ({ model }) => model)];
  return {
    "Drafted by": models.map(([model, runs]) => `${model} (${plural(runs.length, "run")})`).join(", "),
    Drafts: String(production.statements),
    Excerpts: production.excerpted ? `${plural(production.excerpted, "answer")} saw only part of the description` : "",
    "Merged by": production.mergers.map((merger) => (merger === "text" ? "text similarity" : merger)).join(", "),
    Critics: production.critics.join(", "),
    "Ranked by": production.method,
    Candidates: candidates > 0 ? `${grouped(candidates)} in all: ${counts.join(", ")}` : "",
    "Accepted by": unique(requirements.map(({ acceptedBy }) => acceptedBy)).join(", "),
    Digests: joined([system.version && `Description: ${system.version}`, ...unique(digests)], "; "),
    Project: project,
  };
}
