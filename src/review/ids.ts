import { NO_CONTROL } from "../domain/candidate.js";

// A candidate is numbered within its control, as in AC-2#3, so that ids do not depend on which control finished first.

/** What the ids of a control's candidates begin with. */
export const idPrefix = (control: string): string => (control === NO_CONTROL ? "GEN" : control);

export const candidateId = (control: string, number: number): string => `${idPrefix(control)}#${number}`;
export const prefixOfId = (id: string): string => id.slice(0, id.lastIndexOf("#"));
export const numberOfId = (id: string): number => Number(id.slice(id.lastIndexOf("#") + 1));
export const olderFirst = (a: { id: string }, b: { id: string }): number => numberOfId(a.id) - numberOfId(b.id);

export const requirementId = (number: number): string => `REQ-${String(number).padStart(3, "0")}`;
export const isRequirementId = (id: string): boolean => /^REQ-\d+$/i.test(id);
/** REQ-6 and req-006 both stand for REQ-006. Any other id is left as it is. */
export const canonicalId = (id: string): string =>
  isRequirementId(id) ? requirementId(Number(id.slice("REQ-".length))) : id;
export const byRequirementId = (a: string, b: string): number => a.length - b.length || (a < b ? -1 : 1);

export const controlSubject = (control: string): string => `control ${control}`;
export const threatSubject = (threat: string): string => `threat ${threat}`;
export const SYSTEM_NAME_SUBJECT = "system name";
export const baselineSubject = (name: string): string => `baseline ${name}`;
export const parameterSubject = (name: string): string => `parameter ${name}`;

/** How people know a candidate: by its requirement's id, if it has one. */
export const labelOf = ({ candidate, requirement }: { candidate: string; requirement?: string }): string =>
  requirement ? `${requirement} (${candidate})` : candidate;
