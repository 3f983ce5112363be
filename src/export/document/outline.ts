import type { Requirement, Specification } from "../../domain/specification.js";
import { clip, oneLine } from "../../text/plain-text.js";
import { catalogName, controlName, remarksOn, standingOf } from "../control-record.js";
import { DOCUMENT_TITLE, outstandingFacts, productionFacts, summaryFacts } from "../summary.js";
import { citedPassagesOf, type Trace, tracesOf } from "../trace.js";
import { anchorOf, facts, heading, type Outline, type OutlineBlock, paragraph, table, warning } from "./blocks.js";
import { requirementBlocks, requirementLinks } from "./requirements.js";

const METHOD =
  "Language models drafted requirements for each control from the system description, in separate runs. " +
  "reqfuse merged the drafts that say the same into candidates, and ranked those by their support among the runs. " +
  "A candidate became a requirement only when it was accepted in review. " +
  "Support shows how far the runs agreed; it is no proof that a requirement is right, or that none is missing.";

const summary = (specification: Specification): OutlineBlock[] => [
  facts(summaryFacts(specification)),
  ...Object.entries(outstandingFacts(specification)).flatMap(([topic, text]) => warning(`${topic}:`, text)),
];

/** A requirement is set out once, under its own control, and linked from its others. */
function controlBlocks({ control, requirements }: Trace): OutlineBlock[] {
  const isOwn = ({ controls }: Requirement): boolean => controls[0] === control.id;
  return [
    heading(2, controlName(control), anchorOf("control", control.id)),
    ...paragraph(control.text, "quote"),
    facts({
      Catalogue: catalogName(control),
      "Derived from": control.reference ?? "",
      "See also": requirementLinks(requirements.filter((requirement) => !isOwn(requirement))),
    }),
    ...requirements.filter(isOwn).flatMap(requirementBlocks),
  ];
}

function requirementsByControl(specification: Specification): OutlineBlock[] {
  if (specification.requirements.length === 0) return paragraph("No requirement has been accepted.");
  const listed = new Set<string | undefined>(specification.controls.map(({ id }) => id));
  const strays = specification.requirements.filter(({ controls }) => !listed.has(controls[0]));
  return [
    ...tracesOf(specification)
      .filter(({ requirements }) => requirements.length > 0)
      .flatMap(controlBlocks),
    ...(strays.length > 0 ? [heading(2, "Outside the selected controls")] : []),
    ...strays.flatMap(requirementBlocks),
  ];
}

function coverage(specification: Specification): OutlineBlock[] {
  const rows = tracesOf(specification).map(({ control, requirements }) => {
    const traced = requirements.length > 0;
    // An auditor cannot judge an exclusion from an id alone, and these controls are quoted nowhere else.
    const name = traced
      ? [{ text: controlName(control), link: anchorOf("control", control.id) }]
      : controlName({ id: control.id, title: control.title || clip(oneLine(control.text), 160) });
    return [name, standingOf(control), requirementLinks(requirements), remarksOn(control)];
  });
  return table({ Control: 27, Status: 16, Requirements: 22, Remarks: 35 }, rows);
}

const production = (specification: Specification): OutlineBlock[] => [
  ...(specification.production.runs.length > 0 ? paragraph(METHOD) : []),
  facts(productionFacts(specification)),
];

const citedPassages = (specification: Specification): OutlineBlock[] =>
  citedPassagesOf(specification).flatMap(({ place, text, requirements }, index, all) => [
    ...(place === all[index - 1]?.place ? [] : [heading(2, place, anchorOf("place", place))]),
    ...paragraph(text, "quote"),
    facts({ "Cited by": requirementLinks(requirements) }),
  ]);

const SECTIONS = {
  Summary: summary,
  Requirements: requirementsByControl,
  "Coverage of the controls": coverage,
  "How this was produced": production,
  "Cited passages": citedPassages,
};

export function outlineOf(specification: Specification): Outline {
  const sections = Object.entries(SECTIONS)
    .map(([title, blocksOf]) => ({ title, anchor: anchorOf("section", title), blocks: blocksOf(specification) }))
    .filter(({ blocks }) => blocks.length > 0);
  return {
    title: DOCUMENT_TITLE,
    subtitle: oneLine(specification.system.title),
    version: "Draft",
    date: specification.updatedAt,
    titlePage: [],
    blocks: sections.flatMap(({ title, anchor, blocks }) => [heading(1, title, anchor), ...blocks]),
  };
}
