import type { Status } from "../domain/candidate.js";
import type { Candidate, Decided } from "./candidate.js";
import type { Review } from "./review.js";

/** Whatever its new status, it is no longer a duplicate of what it was. */
export function setStatus(review: Review, candidate: Candidate, status: Status, decided?: Decided): void {
  const original = review.find(candidate.duplicateOf ?? "");
  if (original) original.duplicates = original.duplicates.filter(({ id }) => id !== candidate.id);
  if (status !== candidate.status) candidate.risk = undefined;
  candidate.status = status;
  candidate.duplicateOf = undefined;
  candidate.decided = decided;
}

export function reopenAll(review: Review, ids: string[]): void {
  for (const candidate of ids.flatMap((id) => review.find(id) ?? [])) setStatus(review, candidate, "open");
}

/** A requirement traces to its duplicates' controls, so their texts become part of its basis. */
export function addDuplicates(review: Review, original: Candidate, duplicates: Candidate["duplicates"]): void {
  for (const { id, controls } of duplicates) {
    const duplicate = review.find(id);
    if (duplicate) duplicate.duplicateOf = original.id;
    const { basis } = original;
    if (basis) original.basis = { ...basis, controls: { ...controls, ...basis.controls } };
  }
  original.duplicates.push(...duplicates);
}
