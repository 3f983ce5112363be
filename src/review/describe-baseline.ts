import type { Baseline, Unsettled } from "../domain/baseline.js";
import { formatList, grouped, plural } from "../domain/wording.js";

export const describeCounts = ({ counts: { requirements, added, changed, retired } }: Baseline): string =>
  `${plural(requirements, "requirement")}: ${grouped(added)} added, ${grouped(changed)} changed, ${grouped(retired)} retired`;

/** A line for each thing that is unsettled. */
export function describeUnsettled(unsettled: Unsettled): string[] {
  const { stale, blanks, unclear, uncovered, unconfirmed, unread, unassessed, ...rare } = unsettled;
  const line = (ids: string[], noun: string, problem = ""): string[] =>
    ids.length > 0 ? [`${plural(ids.length, noun)}${problem} (${formatList(ids)})`] : [];
  return [
    ...(unassessed ? ["a change to the description that no run has assessed"] : []),
    ...line(stale, "stale requirement"),
    ...line(rare.conflicts ?? [], "requirement", " that the design contradicts"),
    ...line(rare.failed ?? [], "requirement", " with failing evidence"),
    ...line(rare.unanswered ?? [], "unaddressed threat"),
    ...line(blanks, "requirement", " with a blank"),
    ...line(unclear, "requirement", " with unclear wording"),
    ...line(uncovered, "control", " with nothing accepted"),
    ...line(unconfirmed, "unconfirmed exclusion"),
    ...(unread > 0 ? [plural(unread, "unread candidate")] : []),
  ];
}
