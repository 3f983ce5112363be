import { groupBy } from "../../domain/collections.js";
import type { Specification } from "../../domain/specification.js";
import { supportText } from "../../domain/wording.js";
import type { CatalogCoverage } from "../catalogs.js";
import { asSentence } from "../control-record.js";
import { versionsText } from "../requirement-record.js";
import { productionFacts } from "../summary.js";
import { citedPassagesOf, lookupsIn } from "../trace.js";
import { anchorOf, facts, heading, type OutlineBlock, paragraph, type Section, type Span, table } from "./blocks.js";
import { requirementLinks } from "./requirements.js";

const METHOD =
  "Language models drafted requirements from the system description, in separate runs. " +
  "reqfuse merged drafts with the same meaning into candidates, and ranked those for review. " +
  "A candidate became a requirement only when it was accepted. " +
  "Agreement among runs does not prove that a requirement is right, or that none is missing.";

const GAPS = "A run for gaps was asked only for what the others lacked, so it is counted only for what it drafted.";

function production(specification: Specification): OutlineBlock[] {
  const { runs } = specification.production;
  const hasGaps = runs.some(({ viewpoint }) => viewpoint === "gaps");
  const drafted = specification.requirements.filter(({ support }) => support.yes > 0);
  const shareOf = ({ support }: (typeof drafted)[number]): number => support.yes / support.cast;
  const groups = groupBy(
    drafted.toSorted((a, b) => shareOf(b) - shareOf(a)),
    ({ support }) => supportText(support),
  );
  return [
    ...(runs.length > 0 ? paragraph(hasGaps ? `${METHOD} ${GAPS}` : METHOD) : []),
    facts(productionFacts(specification)),
    ...table(
      { "Drafted by": 15, Requirements: 85 },
      Array.from(groups, ([support, same]) => [support, requirementLinks(same)]),
    ),
  ];
}

const citedPassages = (specification: Specification): OutlineBlock[] =>
  citedPassagesOf(specification).flatMap(({ place, text, requirements }, index, all) => [
    ...(place === all[index - 1]?.place ? [] : [heading(3, place, anchorOf("place", place))]),
    ...paragraph([{ text: `${text.trim()} (` }, ...requirementLinks(requirements), { text: ")" }], "quote"),
  ]);

function earlierWordings({ requirements }: Specification): OutlineBlock[] {
  const reworded = requirements.filter(({ versions }) => versions.length > 1);
  return table(
    { ID: 12, Wordings: 88 },
    reworded.map((requirement) => [requirementLinks([requirement]), versionsText(requirement)]),
  );
}

function dataFlows(specification: Specification): OutlineBlock[] {
  const names = lookupsIn(specification);
  const rows = Array.from(
    groupBy(specification.systemModel.flows, ({ from }) => from),
    ([from, sent]) => [
      names.elements([from]).join(),
      sent.flatMap(({ to, label }, index): Span[] => [
        { text: `${index > 0 ? " " : ""}To ${names.elements([to])}: `, mark: "quiet" },
        { text: asSentence(label) },
      ]),
    ],
  );
  return table({ From: 24, "What is carried": 76 }, rows);
}

const notConsidered = (catalogs: CatalogCoverage[]): OutlineBlock[] =>
  table(
    { Catalogue: 22, Controls: 78 },
    catalogs.flatMap(({ title, notConsidered: ids }) => (ids.length > 0 ? [[title, ids.join(", ")]] : [])),
  );

export const appendixOf = (specification: Specification, catalogs: CatalogCoverage[]): Section => ({
  title: "Appendix",
  letter: "A",
  newPage: true,
  subsections: [
    { title: "How the list was produced", blocks: production(specification) },
    { title: "Controls not considered", blocks: specification.extract ? [] : notConsidered(catalogs) },
    { title: "Data flows", blocks: dataFlows(specification) },
    { title: "Earlier wordings", blocks: earlierWordings(specification) },
    { title: "Cited passages", blocks: citedPassages(specification) },
  ],
});
