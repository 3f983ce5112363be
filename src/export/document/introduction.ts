import type { Specification } from "../../domain/specification.js";
import { formatList, plural } from "../../domain/wording.js";
import { outstandingFacts } from "../../specification/outstanding.js";
import { joined } from "../../text/plain-text.js";
import type { CatalogCoverage } from "../catalogs.js";
import { summaryFacts } from "../summary.js";
import { facts, type OutlineBlock, paragraph, type Section, warning } from "./blocks.js";

function purpose(specification: Specification): OutlineBlock[] {
  const isDrafted =
    specification.production.runs.length > 0 && specification.requirements.some(({ origin }) => origin === "drafted");
  const text = [
    "This document states what the system must do to be secure, why, and how that is to be verified. Its structure follows ISO/IEC/IEEE 29148.",
    isDrafted &&
      "A requirement was first drafted by a language model, with its rationale, verification and links, unless its source says that it was written in review, reused, or taken from an earlier specification.",
    "Each names the reviewer who accepted it.",
  ];
  return [...paragraph(joined(text, " ")), facts(summaryFacts(specification))];
}

function scope(specification: Specification, catalogs: CatalogCoverage[]): OutlineBlock[] {
  const { system, extract, requirements, production } = specification;
  const untraced = requirements.filter(({ controls }) => controls.length === 0).length;
  const basis = [
    system.files.length > 0
      ? `The system is the one described in ${formatList(system.files, 12)}. What that description leaves out was not assessed.`
      : "No description of the system is on record.",
    production.excerpted !== undefined && "It was too long for some of the models, which read it in excerpts.",
    untraced > 0 && `${plural(untraced, "requirement")} ${untraced === 1 ? "traces" : "trace"} to no control.`,
    catalogs.length === 0 && !extract && "No catalogue of controls was considered.",
  ];
  const catalogLines = catalogs.flatMap(({ title, figures, notConsidered }) =>
    paragraph([
      { text: "Catalogue " },
      { text: title, mark: "strong" },
      { text: `: ${figures}` },
      {
        text:
          notConsidered.length > 0 && !extract
            ? ` This document makes no claim about ${formatList(notConsidered, 30)}.`
            : "",
      },
    ]),
  );
  return [...paragraph(joined(basis, " ")), ...catalogLines];
}

export function introductionOf(specification: Specification, catalogs: CatalogCoverage[]): Section {
  const outstanding = Object.entries(outstandingFacts(specification)).flatMap(([topic, text]) =>
    warning(`${topic}:`, text),
  );
  return {
    title: "Introduction",
    subsections: [
      { title: "Purpose and summary", blocks: purpose(specification) },
      { title: "Scope", blocks: scope(specification, catalogs) },
      { title: "Outstanding matters", blocks: outstanding },
    ],
  };
}
