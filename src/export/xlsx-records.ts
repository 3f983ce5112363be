import { isOverdue } from "../domain/risk.js";
import type { Specification } from "../domain/specification.js";
import { dateOf } from "../domain/specification.js";
import type { Column, Row, Sheet } from "../files/workbook.js";
import { isControlUnsettled, isRequirementUnsettled } from "../specification/readiness.js";
import { joined } from "../text/plain-text.js";
import { applicabilityIn } from "./applicability.js";
import type { CatalogCoverage } from "./catalogs.js";
import { fileNamer } from "./file-names.js";
import { tracedId } from "./requirement-record.js";
import { dayOf } from "./summary.js";
import { requirementsBy, type Trace } from "./trace.js";

export const columns = (widths: Record<string, number>): Column[] =>
  Object.entries(widths).map(([header, width]) => ({ header, width }));

/** A Statement of Applicability for each catalogue. */
export function statementSheets(specification: Specification, catalogs: CatalogCoverage[]): Sheet[] {
  const applicabilityOf = applicabilityIn(specification);
  // Excel takes 31 characters for a sheet's name, and few marks.
  const shortName = fileNamer();
  function rowOf(trace: Trace, catalog: string): Row {
    const { control, requirements } = trace;
    const { text, meaning, included, justification, implementation } = applicabilityOf(trace);
    const verified = requirements.filter(({ verificationStatus }) => verificationStatus === "verified").length;
    return {
      cells: [
        ...[control.id, control.title ?? "", joined([text, meaning], "\n"), included, justification],
        ...[requirements.map(tracedId).join(", "), implementation, catalog],
        requirements.length > 0 ? `${verified} of ${requirements.length}` : "",
      ],
      warning: isControlUnsettled(control) || requirements.some(isRequirementUnsettled),
    };
  }
  return catalogs.map(({ name, title, traces }) => ({
    name: catalogs.length === 1 ? "Statement of Applicability" : `SoA ${shortName(name.slice(0, 24))}`,
    frozenColumns: 1,
    columns: columns({
      Control: 12,
      Title: 22,
      "Control text": 60,
      Included: 17,
      Why: 54,
      Requirements: 22,
      Implementation: 18,
      Catalogue: 22,
      Verified: 11,
    }),
    rows: traces.map((trace) => rowOf(trace, title)),
  }));
}

/** The evidence, threats, accepted risks and retired requirements, each if there is any. */
export function recordSheets(specification: Specification): Sheet[] {
  const { requirements, systemModel, risks, retired } = specification;
  const answersTo = requirementsBy("threats", requirements);
  const accepted = new Set(risks.flatMap(({ on, id }) => (on === "threat" ? id : [])));
  const sheets: Sheet[] = [
    {
      name: "Evidence",
      columns: columns({
        Requirement: 15,
        Result: 10,
        Wording: 14,
        Test: 44,
        Link: 36,
        File: 24,
        "SHA-256": 34,
        "Recorded by": 16,
        At: 25,
      }),
      rows: requirements.flatMap(({ id, evidence }) =>
        evidence.map(({ result, current, version, test, link, file, by, at }) => ({
          cells: [
            id,
            result,
            `${version} (${current ? "present" : "earlier"})`,
            test ?? "",
            link ?? "",
            file?.name ?? "",
            file?.sha256 ?? "",
            by,
            at,
          ],
          warning: current && result === "failed",
        })),
      ),
    },
    {
      name: "Threats",
      columns: columns({
        ID: 7,
        Threat: 40,
        Severity: 11,
        Attacker: 30,
        "Entry point": 36,
        Consequence: 44,
        "Addressed by": 30,
      }),
      rows: systemModel.threats.map(({ id, title, severity, attacker, entryPoint, consequence }) => {
        const answer = joined([...answersTo(id).map(tracedId), accepted.has(id) && "risk accepted"], ", ");
        return { cells: [id, title, severity, attacker, entryPoint, consequence, answer], warning: !answer };
      }),
    },
    {
      name: "Accepted risks",
      columns: columns({ On: 22, Risk: 60, Reason: 50, Owner: 18, "Review by": 13, "Accepted by": 18, Accepted: 13 }),
      rows: risks.map((risk) => ({
        cells: [`${risk.on} ${risk.id}`, risk.text, risk.reason, risk.owner, risk.reviewBy, risk.by, dayOf(risk.at)],
        warning: isOverdue(risk, dateOf(specification)),
      })),
    },
    {
      name: "Retired",
      columns: columns({
        "Former ID": 12,
        "Last wording": 70,
        Reason: 50,
        "Replaced by": 14,
        "Retired by": 18,
        Retired: 13,
      }),
      rows: retired.map(({ id, text, reason, replacedBy, by, at }) => ({
        cells: [id, text, reason, replacedBy ?? "", by, dayOf(at)],
      })),
    },
  ];
  return sheets.filter(({ rows }) => rows.length > 0);
}
