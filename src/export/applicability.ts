import { groupBy, unique } from "../domain/collections.js";
import { fillPlaceholders } from "../domain/placeholders.js";
import type { AcceptedRisk, ControlAccount, Requirement, Specification } from "../domain/specification.js";
import { formatList, plural } from "../domain/wording.js";
import { isControlUnsettled } from "../specification/readiness.js";
import { joined } from "../text/plain-text.js";
import { asSentence, remarksOn } from "./control-record.js";
import { byPriority, type Lookups, lookupsIn, type Trace } from "./trace.js";

/** What a Statement of Applicability says of one control. */
export interface Applicability {
  /** The control's text, for this system. */
  text: string;
  /** The elements that its requirements bind, and the values that they set. */
  meaning: string;
  included: string;
  justification: string;
  implementation: string;
}

/** The most frequent first. */
const byFrequency = (ids: string[]): string[] =>
  [...groupBy(ids, String)].sort(([, a], [, b]) => b.length - a.length).map(([id]) => id);

function meaningOf(requirements: Requirement[], names: Lookups): string {
  const elements = names.elements(byFrequency(requirements.flatMap(({ elements }) => elements)));
  const values = unique(
    requirements.flatMap(({ parameters }) => Object.entries(parameters).map((entry) => entry.join(": "))),
  );
  return joined(
    [
      elements.length > 0 && `Applies to: ${formatList(elements, 5)}.`,
      values.length > 0 && `Values: ${values.join("; ")}.`,
    ],
    "\n",
  );
}

/** Why the system needs the control: the threats that it meets, and the grounds of the most urgent requirement written for it. */
function needOf({ control, requirements }: Trace, names: Lookups): string {
  const ordered = requirements.toSorted(byPriority);
  const threats = names
    .threats(byFrequency(ordered.flatMap(({ threats }) => threats)))
    .map(({ id, title }) => `${id} (${title})`);
  const reasoned = ordered.filter(({ rationale }) => rationale);
  const grounds = reasoned.find(({ controls }) => controls[0] === control.id) ?? reasoned[0] ?? ordered[0];
  if (!grounds) return "";
  const reason = grounds.rationale
    ? asSentence(grounds.rationale)
    : `${grounds.id} requires: ${asSentence(grounds.text)}`;
  return joined([threats.length > 0 && `Needed against ${formatList(threats, 2)}.`, reason], " ");
}

/** A control that has requirements may still have accepted risks, which "covered" alone would hide. */
function risksUnder({ control, requirements }: Trace, risks: AcceptedRisk[]): string {
  const { length } = risks.filter(({ controls }) => controls.includes(control.id));
  return length > 0 && requirements.length > 0 ? `It has ${plural(length, "accepted risk")}.` : "";
}

function inclusionOf(control: ControlAccount): string {
  if (control.coverage === "not-applicable") return isControlUnsettled(control) ? "No (unconfirmed)" : "No";
  if (control.coverage === "risk-accepted") return "Yes (risk accepted)";
  return control.requirements.length > 0 || control.ruledApplicableBy !== null ? "Yes" : "Undecided";
}

/** The status that all of a control's requirements share, or how many have each. */
function implementationOf(requirements: Requirement[]): string {
  const groups = [...groupBy(requirements, ({ implementation }) => implementation ?? "not recorded")];
  return groups.map(([status, { length }]) => (groups.length > 1 ? `${length} ${status}` : status)).join(", ");
}

export function applicabilityIn(specification: Specification): (trace: Trace) => Applicability {
  const names = lookupsIn(specification);
  return (trace) => ({
    text: fillPlaceholders(trace.control, specification.parameters),
    meaning: meaningOf(trace.requirements, names),
    included: inclusionOf(trace.control),
    justification: joined(
      [needOf(trace, names), risksUnder(trace, specification.risks), remarksOn(trace.control)],
      " ",
    ),
    implementation: implementationOf(trace.requirements),
  });
}
