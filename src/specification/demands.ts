import { PRIORITIES, type Priority } from "../domain/candidate.js";
import { ReqfuseError } from "../domain/errors.js";
import { isOverdue } from "../domain/risk.js";
import type { Specification } from "../domain/specification.js";
import { differences } from "./differences.js";
import { type Problem, problem } from "./problem.js";

/** Extra conditions that a specification must meet, besides being complete and current. */
export interface Demands {
  /** The requirements of this priority and above must be verified, unless their risk is accepted. */
  verified?: Priority | "all";
  /** The specification must not differ from this baseline. */
  baseline?: Specification;
  /** When the check is made, in ISO 8601. Without it, no risk is overdue. */
  at?: string;
}

const overdueRisks = ({ risks }: Specification, at: string): Problem[] =>
  risks
    .filter((risk) => isOverdue(risk, at))
    .map(({ id, owner, reviewBy }) =>
      problem("overdue-risk", id, `The accepted risk on ${id} is overdue: ${owner} was to review it by ${reviewBy}`),
    );

const LACKS = {
  failed: "its latest evidence is a failure",
  outdated: "its evidence is for an earlier wording",
  unverified: "it has no passing evidence",
};

function unverifiedRequirements({ requirements, risks }: Specification, least: Priority | "all"): Problem[] {
  const excused = new Set(risks.flatMap(({ on, id }) => (on === "requirement" ? id : [])));
  const isDemanded = (priority: Priority | null): boolean =>
    least === "all" || (priority !== null && PRIORITIES.indexOf(priority) <= PRIORITIES.indexOf(least));
  return requirements.flatMap(({ id, priority, verificationStatus: status }) =>
    status === "verified" || excused.has(id) || !isDemanded(priority)
      ? []
      : problem("unverified-requirement", id, `${id} is not verified: ${LACKS[status]}`),
  );
}

function departures(baseline: Specification, specification: Specification): Problem[] {
  if (baseline.project !== specification.project) throw new ReqfuseError("The baseline belongs to another project.");
  const { added, changed, retired, controls, risks } = differences(baseline, specification);
  const since = baseline.baseline ? `baseline ${baseline.baseline.name}` : "the baseline";
  const differs = (id: string, what: string, how = ""): Problem =>
    problem("differs-from-baseline", id, `${what} since ${since}${how}`);
  return [
    ...added.map(({ id }) => differs(id, `${id} was added`)),
    ...changed.map(({ requirement: { id }, fields }) =>
      differs(id, `${id} has changed`, `: ${fields.map(({ field }) => field).join(", ")}`),
    ),
    ...retired.map(({ id }) => differs(id, `${id} was retired`)),
    ...controls.map(({ id }) => differs(id, `The status of control ${id} has changed`)),
    ...risks.added.map(({ id }) => differs(id, `A risk on ${id} was accepted`)),
    ...risks.ended.map(({ id }) => differs(id, `A risk acceptance on ${id} has ended`)),
  ];
}

export const unmetDemands = (specification: Specification, { verified, baseline, at = "" }: Demands): Problem[] => [
  ...overdueRisks(specification, at),
  ...(verified ? unverifiedRequirements(specification, verified) : []),
  ...(baseline ? departures(baseline, specification) : []),
];
