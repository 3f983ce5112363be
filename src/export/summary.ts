import { approvalStatus } from "../domain/baseline.js";
import { PRIORITIES } from "../domain/candidate.js";
import { groupBy, unique } from "../domain/collections.js";
import { VERIFICATION_LABELS } from "../domain/evidence.js";
import type { Specification } from "../domain/specification.js";
import type { Run, Viewpoint } from "../domain/statement.js";
import { breakdown, formatCount, plural } from "../domain/wording.js";
import { threatStatusIn } from "../specification/threats.js";
import { joined } from "../text/plain-text.js";
import { isDigest } from "./control-record.js";

export const DOCUMENT_TITLE = "Security requirements specification";

export const documentName = ({ system }: Specification): string => joined([DOCUMENT_TITLE, system.title], ": ");

export const dayOf = (time: string): string => time.slice(0, "YYYY-MM-DD".length);

export const minuteOf = (time: string): string => `${time.slice(0, "YYYY-MM-DD HH:MM".length).replace("T", " ")} UTC`;

export const statusOf = ({ baseline }: Specification): string => (baseline ? approvalStatus(baseline) : "Draft");

function extractText({ extract, requirements }: Specification): string {
  if (!extract) return "";
  const conditions = joined(
    [extract.element && `concern ${extract.element}`, extract.owner && `are owned by ${extract.owner}`],
    " and ",
  );
  return `Only the requirements that ${conditions}: ${formatCount(requirements.length)} of ${formatCount(extract.total)}. The version and its approvals apply to the full specification.`;
}

export const versionFacts = (specification: Specification): Record<string, string> => ({
  Version: specification.baseline?.name ?? "",
  Status: statusOf(specification),
  Date: specification.baseline ? minuteOf(specification.baseline.at) : dayOf(specification.updatedAt),
  Author: specification.baseline?.author ?? "",
  Extract: extractText(specification),
});

const VIEWPOINT_TEXTS: Record<Viewpoint, string> = {
  system: "on the whole system",
  threats: "by threat",
  controls: "by control",
  gaps: "for gaps",
};

/** Such as "3 runs: 2 by threat, 1 for gaps". */
function runsText(runs: Run[]): string {
  const count = plural(runs.length, "run");
  if (!runs.some(({ viewpoint }) => viewpoint)) return count;
  const kinds = groupBy(runs, ({ viewpoint }) => VIEWPOINT_TEXTS[viewpoint ?? "controls"]);
  return `${count}: ${Array.from(kinds, ([kind, { length }]) => `${length} ${kind}`).join(", ")}`;
}

const inAll = (found: string[], kinds?: string[]): string =>
  found.length === 0 ? "None" : `${formatCount(found.length)} in all: ${breakdown(found, kinds)}`;

export function summaryFacts(specification: Specification): Record<string, string> {
  const { requirements, systemModel, risks } = specification;
  const threats = systemModel.threats.map(threatStatusIn(specification));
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
    Threats:
      threats.length > 0
        ? `${inAll(threats)}. A requirement may address only part of a threat. A threat whose risk is accepted is not counted as addressed.`
        : "",
    "Accepted risks": risks.length > 0 ? formatCount(risks.length) : "None",
  };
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
  }).flatMap(([kind, count]) => (count > 0 ? `${formatCount(count)} ${kind}` : []));
  const digests = controls.flatMap(({ catalog: { title, version } }) =>
    isDigest(version) ? `${title}: ${version}` : [],
  );
  const models = [...groupBy(production.runs, ({ model }) => model)];
  return {
    "Drafted by": models.map(([model, runs]) => `${model} (${runsText(runs)})`).join(", "),
    Drafts: String(production.statements),
    Excerpts: production.excerpted ? `${plural(production.excerpted, "answer")} used only part of the description` : "",
    "Merged by": production.mergers.map((merger) => (merger === "text" ? "text similarity" : merger)).join(", "),
    Critics: production.critics.join(", "),
    "Ranked by": production.method,
    Candidates: candidates > 0 ? `${formatCount(candidates)} in all: ${counts.join(", ")}` : "",
    "Accepted by": unique(requirements.map(({ acceptedBy }) => acceptedBy)).join(", "),
    Digests: joined([system.version && `Description: ${system.version}`, ...unique(digests)], "; "),
    Project: project,
  };
}
