import type { Unsettled } from "../domain/baseline.js";
import { unsetPlaceholders } from "../domain/placeholders.js";
import { isOverdue } from "../domain/risk.js";
import type { ControlAccount, Requirement, Specification } from "../domain/specification.js";
import type { Threat } from "../domain/system-model.js";
import { openDoubts } from "../text/wording-doubts.js";

const isUncovered = ({ coverage }: ControlAccount): boolean => coverage === "open" || coverage === "failed";

/** Only a person can exclude a control. */
export const isUnconfirmed = ({ coverage, confirmedBy }: ControlAccount): boolean =>
  coverage === "not-applicable" && confirmedBy === null;

export const isControlUnsettled = (control: ControlAccount): boolean => isUncovered(control) || isUnconfirmed(control);

export const isRequirementUnsettled = ({ stale, blanks }: Requirement): boolean => stale.length + blanks.length > 0;

interface Subject extends Pick<Specification, "controls" | "review" | "parameters" | "risks" | "systemModel"> {
  requirements: Pick<
    Requirement,
    "id" | "stale" | "blanks" | "text" | "wordingKeptBy" | "conflict" | "verificationStatus"
  >[];
  system: Pick<Specification["system"], "unassessed" | "undrafted">;
  production: Pick<Specification["production"], "unfinishedRuns">;
}

/** The wording checks are slow, and each status asks about the same requirements. */
const UNCLEAR = new WeakMap<object, boolean>();

function isUnclear(requirement: Subject["requirements"][number]): boolean {
  const unclear = UNCLEAR.get(requirement) ?? openDoubts(requirement).length > 0;
  UNCLEAR.set(requirement, unclear);
  return unclear;
}

export function unsettledIn(subject: Subject, { unanswered, at }: { unanswered: Threat[]; at: string }): Unsettled {
  const { requirements, controls, review, system, parameters, risks, systemModel, production } = subject;
  const idsOf = (items: { id: string }[]): string[] => items.map(({ id }) => id);
  const rare = {
    conflicts: requirements.filter(({ conflict }) => conflict),
    failed: requirements.filter(({ verificationStatus }) => verificationStatus === "failed"),
    unanswered,
    questions: systemModel.questions.filter(({ answer }) => !answer),
    unsetControls: controls.filter(
      (control) => control.requirements.length > 0 && unsetPlaceholders(control, parameters).length > 0,
    ),
    overdue: risks.filter((risk) => isOverdue(risk, at)),
    unfinishedRuns: production.unfinishedRuns?.map((id) => ({ id })) ?? [],
  };
  return {
    ...Object.fromEntries(
      Object.entries(rare).flatMap(([name, items]) => (items.length > 0 ? [[name, idsOf(items)]] : [])),
    ),
    stale: idsOf(requirements.filter(({ stale }) => stale.length > 0)),
    blanks: idsOf(requirements.filter(({ blanks }) => blanks.length > 0)),
    unclear: idsOf(requirements.filter(isUnclear)),
    uncovered: idsOf(controls.filter(isUncovered)),
    unconfirmed: idsOf(controls.filter(isUnconfirmed)),
    unread: review.unread,
    ...(system.unassessed && { unassessed: true }),
    ...(system.undrafted && { undrafted: true }),
  };
}
