import type { ControlAccount, Requirement, Specification } from "../domain/specification.js";

/** What keeps a specification from being relied on. `check`, the exports and the workbench all go by this. */
export interface Unsettled {
  /** The ids of the requirements that are stale, and of those with a blank. */
  stale: string[];
  blanks: string[];
  /** The ids of the controls with neither a requirement nor an exclusion, and of those that only models excluded. */
  uncovered: string[];
  unconfirmed: string[];
  /** How many candidates await reading. */
  unread: number;
}

const isUncovered = ({ coverage }: ControlAccount): boolean => coverage === "open" || coverage === "failed";

/** Only a person can exclude a control. */
export const isUnconfirmed = ({ coverage, confirmedBy }: ControlAccount): boolean =>
  coverage === "not-applicable" && confirmedBy === null;

export const isControlUnsettled = (control: ControlAccount): boolean => isUncovered(control) || isUnconfirmed(control);

export const isRequirementUnsettled = ({ stale, blanks }: Requirement): boolean => stale.length + blanks.length > 0;

interface Subject extends Pick<Specification, "controls" | "review"> {
  requirements: Pick<Requirement, "id" | "stale" | "blanks">[];
}

export function unsettledIn({ requirements, controls, review }: Subject): Unsettled {
  const idsOf = (items: { id: string }[]): string[] => items.map(({ id }) => id);
  return {
    stale: idsOf(requirements.filter(({ stale }) => stale.length > 0)),
    blanks: idsOf(requirements.filter(({ blanks }) => blanks.length > 0)),
    uncovered: idsOf(controls.filter(isUncovered)),
    unconfirmed: idsOf(controls.filter(isUnconfirmed)),
    unread: review.unread,
  };
}
