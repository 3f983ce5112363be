import { byId, groupBy } from "../domain/collections.js";
import type { ControlAccount, Requirement, Specification } from "../domain/specification.js";
import { plural } from "../domain/wording.js";
import { type Column, type Row, type Sheet, writeWorkbook } from "../files/workbook.js";
import { isControlUnsettled, isRequirementUnsettled } from "../specification/readiness.js";
import { joined } from "../text/plain-text.js";
import { catalogName, remarksOn, standingOf } from "./control-record.js";
import { REQUIREMENT_FIELDS, type RequirementField, recorderFor, tracedId } from "./requirement-record.js";
import { DOCUMENT_TITLE, outstandingFacts, productionFacts, summaryFacts } from "./summary.js";
import { citedPassagesOf, placesCitedBy, type Trace, tracesOf } from "./trace.js";

const WIDTHS: Partial<Record<RequirementField, number>> = {
  id: 11,
  title: 24,
  text: 60,
  stale: 24,
  rationale: 44,
  versions: 60,
  priority: 11,
  verification: 40,
  implementation: 18,
  catalog: 30,
  passages: 56,
  accepted_at: 25,
  notes: 36,
};

const columns = (widths: Record<string, number>): Column[] =>
  Object.entries(widths).map(([header, width]) => ({ header, width }));

function summarySheet(specification: Specification): Sheet {
  const rows = (facts: Record<string, string>, warning = false): Row[] =>
    Object.entries(facts)
      .filter(([, text]) => text)
      .map((cells) => ({ cells, warning }));
  return {
    name: "Summary",
    note: `${DOCUMENT_TITLE}. On every sheet, a shaded row has something outstanding.`,
    columns: columns({ Topic: 18, Summary: 110 }),
    rows: [
      ...rows(summaryFacts(specification)),
      ...rows(outstandingFacts(specification), true),
      ...rows(productionFacts(specification)),
    ],
  };
}

function requirementsSheet(specification: Specification): Sheet {
  const recordOf = recorderFor(specification);
  return {
    name: "Requirements",
    frozenColumns: 1,
    columns: REQUIREMENT_FIELDS.map(({ name, label }) => ({ header: label, width: WIDTHS[name] ?? 16 })),
    rows: specification.requirements.map((requirement) => {
      // The passages' text would make every row a screen tall, so it has a sheet of its own.
      const record = { ...recordOf(requirement), passages: placesCitedBy(requirement).join("\n") };
      return {
        cells: REQUIREMENT_FIELDS.map(({ name }) => record[name]),
        warning: isRequirementUnsettled(requirement),
      };
    }),
  };
}

const passagesSheet = (specification: Specification): Sheet => ({
  name: "Cited passages",
  columns: columns({ Source: 45, Passage: 110, "Cited by": 24 }),
  rows: citedPassagesOf(specification).map(({ place, text, requirements }) => ({
    cells: [place, text, requirements.map(tracedId).join(", ")],
  })),
});

function requirementToControl({ requirements, controls }: Specification): Sheet {
  const accounts = byId(controls);
  const rowsOf = (requirement: Requirement): Row[] =>
    requirement.controls.map((id) => {
      const control = accounts.get(id);
      const about = control ? [control.title ?? "", catalogName(control)] : ["", "Outside the selected controls"];
      const places = placesCitedBy(requirement).join("\n");
      return {
        cells: [requirement.id, requirement.text, id, ...about, places, requirement.stale.join("; ")],
        warning: isRequirementUnsettled(requirement),
      };
    });
  return {
    name: "Requirement to control",
    columns: columns({
      Requirement: 15,
      Wording: 60,
      Control: 12,
      "Control title": 28,
      Catalogue: 26,
      Source: 56,
      Stale: 24,
    }),
    rows: requirements.flatMap(rowsOf),
  };
}

function controlToRequirement(traces: Trace[]): Sheet {
  const rowsOf = ({ control, requirements }: Trace): Row[] => {
    const lead = [control.id, control.title ?? "", standingOf(control)];
    if (requirements.length === 0) return [{ cells: [...lead, "", "", "", ""], warning: isControlUnsettled(control) }];
    return requirements.map((requirement) => ({
      cells: [
        ...lead,
        requirement.id,
        requirement.text,
        requirement.implementation ?? "",
        requirement.stale.join("; "),
      ],
      warning: isRequirementUnsettled(requirement),
    }));
  };
  return {
    name: "Control to requirement",
    columns: columns({
      Control: 12,
      "Control title": 28,
      Status: 18,
      Requirement: 15,
      Wording: 60,
      Implementation: 18,
      Stale: 24,
    }),
    rows: traces.flatMap(rowsOf),
  };
}

function inclusionOf(control: ControlAccount): string {
  if (control.coverage === "not-applicable") return isControlUnsettled(control) ? "No (unconfirmed)" : "No";
  return control.coverage === "covered" || control.ruledApplicableBy !== null ? "Yes" : "Undecided";
}

/** The status that all of a control's requirements share, or how many have each. */
function implementationOf(requirements: Requirement[]): string {
  const groups = [...groupBy(requirements, ({ implementation }) => implementation ?? "not recorded")];
  return groups.map(([status, { length }]) => (groups.length > 1 ? `${length} ${status}` : status)).join(", ");
}

const statementOfApplicability = (traces: Trace[]): Sheet => ({
  name: "Statement of Applicability",
  frozenColumns: 1,
  columns: columns({
    Control: 12,
    Title: 26,
    "Control text": 66,
    Included: 17,
    Why: 44,
    Requirements: 22,
    Implementation: 18,
    Catalogue: 26,
  }),
  rows: traces.map(({ control, requirements }) => ({
    cells: [
      control.id,
      control.title ?? "",
      control.text,
      inclusionOf(control),
      joined(
        [
          requirements.length > 0 && `It gives rise to ${plural(requirements.length, "accepted requirement")}.`,
          remarksOn(control),
        ],
        " ",
      ),
      requirements.map(tracedId).join(", "),
      implementationOf(requirements),
      catalogName(control),
    ],
    warning: isControlUnsettled(control) || requirements.some(isRequirementUnsettled),
  })),
});

/** The traceability matrix has a row per link, in each direction: a grid would be nearly empty, and cannot be filtered. */
export function writeXlsx(specification: Specification): Promise<Uint8Array> {
  const traces = tracesOf(specification);
  return writeWorkbook([
    summarySheet(specification),
    requirementsSheet(specification),
    requirementToControl(specification),
    controlToRequirement(traces),
    statementOfApplicability(traces),
    passagesSheet(specification),
  ]);
}
