import { byId } from "../domain/collections.js";
import type { Requirement, Specification } from "../domain/specification.js";
import { type Row, type Sheet, writeWorkbook } from "../files/workbook.js";
import { outstandingFacts } from "../specification/outstanding.js";
import { isControlUnsettled, isRequirementUnsettled } from "../specification/readiness.js";
import { type CatalogCoverage, coverageByCatalog } from "./catalogs.js";
import { catalogName, statusLabel } from "./control-record.js";
import { approvers } from "./document/version.js";
import { REQUIREMENT_FIELDS, type RequirementField, recorderFor, tracedId } from "./requirement-record.js";
import { DOCUMENT_TITLE, productionFacts, summaryFacts, versionFacts } from "./summary.js";
import { citedPassagesOf, placesCitedBy, type Trace, tracesOf } from "./trace.js";
import { columns, recordSheets, statementSheets } from "./xlsx-records.js";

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
  priority_reason: 36,
  elements: 36,
  threats: 40,
  verification_status: 20,
  evidence: 44,
};

function summarySheet(specification: Specification, catalogs: CatalogCoverage[]): Sheet {
  const rows = (facts: Record<string, string>, warning = false): Row[] =>
    Object.entries(facts)
      .filter(([, text]) => text)
      .map((cells) => ({ cells, warning }));
  return {
    name: "Summary",
    note: `${DOCUMENT_TITLE}. On every sheet, a shaded row has something outstanding.`,
    columns: columns({ Topic: 18, Summary: 110 }),
    rows: [
      ...rows({ System: specification.system.title, Description: specification.system.files.join(", ") }),
      ...rows({
        ...versionFacts(specification),
        "Approved by": specification.baseline ? approvers(specification.baseline).join("\n") : "",
      }),
      ...rows(summaryFacts(specification)),
      ...catalogs.flatMap(({ title, figures }) => rows({ Catalogue: `${title}: ${figures}` })),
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
    const lead = [control.id, control.title ?? "", statusLabel(control)];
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

/** The traceability matrix has a row per link, in each direction: a grid would be nearly empty, and cannot be filtered. */
export function writeXlsx(specification: Specification, { appendix = true } = {}): Promise<Uint8Array> {
  const catalogs = coverageByCatalog(specification);
  return writeWorkbook([
    summarySheet(specification, catalogs),
    requirementsSheet(specification),
    requirementToControl(specification),
    controlToRequirement(tracesOf(specification)),
    ...statementSheets(specification, catalogs),
    ...recordSheets(specification),
    ...(appendix ? [passagesSheet(specification)] : []),
  ]);
}
