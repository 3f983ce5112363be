import type { Specification } from "../../domain/specification.js";
import { dateOf } from "../../domain/specification.js";
import { joined, oneLine } from "../../text/plain-text.js";
import { coverageByCatalog } from "../catalogs.js";
import { DOCUMENT_TITLE, statusOf } from "../summary.js";
import { appendixOf } from "./appendix.js";
import { numbered, type Outline, type OutlineBlock, paragraph } from "./blocks.js";
import { titlePageOf } from "./front-matter.js";
import { introductionOf } from "./introduction.js";
import { overviewOf } from "./overview.js";
import { requirementList, retiredTable } from "./requirement-lists.js";
import { requirementSections } from "./requirements.js";
import { risksTable } from "./risks.js";
import { statementsOfApplicability } from "./statement-of-applicability.js";
import { threatsTable } from "./threats.js";
import { versionName } from "./version.js";

/** An auditor must be told that a list is empty, and not be left to wonder. */
const orElse = (blocks: OutlineBlock[], text: string): OutlineBlock[] => (blocks.length > 0 ? blocks : paragraph(text));

/** The specification as a document, after ISO/IEC/IEEE 29148. */
export async function outlineOf(specification: Specification, { appendix = true } = {}): Promise<Outline> {
  const { system, baseline, updatedAt, extract, risks } = specification;
  const catalogs = coverageByCatalog(specification);
  const date = dateOf(specification);
  const none = extract ? "None concerns this extract." : "There are none.";
  return {
    title: DOCUMENT_TITLE,
    subtitle: oneLine(system.title),
    version: oneLine(
      joined([versionName(baseline, updatedAt), baseline && statusOf(specification), extract && "Extract"], " · "),
    ),
    date,
    titlePage: titlePageOf(specification),
    blocks: numbered([
      introductionOf(specification, catalogs),
      await overviewOf(specification),
      { title: "List of requirements", newPage: true, blocks: orElse(requirementList(specification), none) },
      { title: "Requirements", subsections: requirementSections(specification, appendix) },
      { title: "Threats", blocks: threatsTable(specification) },
      { title: "Accepted risks", blocks: orElse(risksTable(risks, date), none) },
      { title: "Retired requirements", blocks: extract ? [] : orElse(retiredTable(specification), none) },
      statementsOfApplicability(specification, catalogs),
      ...(appendix ? [appendixOf(specification, catalogs)] : []),
    ]),
  };
}
