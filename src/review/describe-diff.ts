// A diff in words, for the terminal and the workbench.

import type { AcceptedRisk, Coverage } from "../domain/specification.js";
import type { DiffEntry, FieldChange, SpecificationDiff } from "../domain/specification-diff.js";
import { joined } from "../text/plain-text.js";

export const describeTotals = ({ from, to, added, changed, retired, unchanged }: SpecificationDiff): string =>
  `From ${from.name} to ${to?.name ?? "the current draft"}: ${added.length} added, ${changed.length} changed, ${retired.length} retired, ${unchanged} unchanged`;

/** Who made the difference, when and why. */
export function describeAttributions({ decisions }: DiffEntry, timeText: (iso: string) => string): string[] {
  if (decisions.length === 0) return ["This change came from the settings or the source files, not from a decision."];
  return decisions.map(({ by, at, action, reason, privateReason }) =>
    joined([`${action}, by ${by}, ${timeText(at)}`, reason, privateReason && `${privateReason} (private)`], ": "),
  );
}

const standing = (coverage: Coverage | null): string => coverage?.replace("-", " ") ?? "out of scope";

const terms = ({ owner, reviewBy, reason }: AcceptedRisk): string => `for ${owner} to review by ${reviewBy}: ${reason}`;

/** What differs word by word besides the requirements, by title. */
export const contextChanges = ({
  passages,
  overview,
  coverage,
  progress,
}: SpecificationDiff): [string, FieldChange[]][] => [
  ["Description", passages],
  ["System model", overview],
  ["Coverage", coverage],
  ["Verification and implementation", progress],
];

export const subjectOf = ({ field, by }: FieldChange): string => (by ? `${field}, by ${by}` : field);

/** All else that differs. */
export const describeOtherChanges = ({
  descriptionChanged,
  passages,
  confirmed,
  controls,
  risks,
}: SpecificationDiff): string[] => [
  ...(descriptionChanged && passages.length === 0 ? ["The system's description has changed."] : []),
  ...confirmed.map(({ id, by }) => `${by} checked ${id} against the change, and kept it`),
  ...controls.map(({ id, before, after, reason }) =>
    joined([`Control ${id} was ${standing(before)}, and is ${standing(after)}`, reason], ": "),
  ),
  ...risks.ended.map((risk) => `The risk on ${risk.id} is no longer accepted ${terms(risk)}`),
  ...risks.added.map((risk) => `${risk.by} accepted the risk on ${risk.id}, ${terms(risk)}`),
];
