import type { Specification } from "../../domain/specification.js";
import { clip, joined } from "../../text/plain-text.js";
import { applicabilityIn } from "../applicability.js";
import type { CatalogCoverage } from "../catalogs.js";
import { controlName } from "../control-record.js";
import { anchorOf, type Content, paragraph, type Section, table } from "./blocks.js";
import { requirementLinks, withBlanks } from "./requirements.js";

/** In characters. A control of NIST's can fill a page. */
const LONGEST_TEXT = 600;

/** A statement for each catalogue. */
export function statementsOfApplicability(specification: Specification, catalogs: CatalogCoverage[]): Section {
  const applicabilityOf = applicabilityIn(specification);
  const isRecorded = specification.requirements.some(({ implementation }) => implementation);
  const statements = catalogs.map(({ title, figures, traces, notConsidered }) => {
    const rows = traces.map((trace): Content[] => {
      const { control, requirements } = trace;
      const { text, meaning, included, justification, implementation } = applicabilityOf(trace);
      return [
        [
          { text: controlName(control), mark: "strong", anchor: anchorOf("control", control.id) },
          { text: text && `\n${clip(text.trim(), LONGEST_TEXT)}` },
          { text: meaning && `\n${meaning}`, mark: "quiet" },
        ],
        included,
        [
          ...withBlanks(justification),
          {
            text: requirements.length > 0 ? `\n${control.coverage === "covered" ? "Covered" : "Met in part"} by ` : "",
          },
          ...requirementLinks(requirements),
          { text: isRecorded && requirements.length > 0 ? `\nImplementation: ${implementation}` : "", mark: "quiet" },
        ],
      ];
    });
    const isCut = traces.some((trace) => applicabilityOf(trace).text.trim().length > LONGEST_TEXT);
    const blocks = [
      ...paragraph(
        joined(
          [
            figures,
            notConsidered.length > 0 && !specification.extract && "Controls that were not considered may still apply.",
            isCut && "Long texts are shortened here. The workbook has them in full.",
          ],
          " ",
        ),
      ),
      ...table({ Control: 44, Included: 12, Justification: 44 }, rows),
    ];
    return { title: `Catalogue “${title}”`, blocks };
  });
  return {
    title: specification.extract ? "Controls traced to" : "Statement of Applicability",
    subsections: statements,
  };
}
