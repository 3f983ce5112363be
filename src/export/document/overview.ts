import { groupBy } from "../../domain/collections.js";
import type { Specification } from "../../domain/specification.js";
import { nameKey } from "../../domain/system-model.js";
import { capitalised, joined } from "../../text/plain-text.js";
import { type Content, facts, type OutlineBlock, paragraph, type Section, type Span, table } from "./blocks.js";
import { figureOf } from "./diagram.js";
import { requirementLinks } from "./requirements.js";

export const MODEL_WRITTEN =
  "drawn up from the description and its diagrams by a language model. Reviewers could correct and add to them, but have not confirmed them one by one.";

function elements({ systemModel }: Specification): OutlineBlock[] {
  const rows = Array.from(
    groupBy(systemModel.elements, ({ zone }) => zone || "Not known"),
    ([zone, members]): Content[] => [
      zone,
      [...groupBy(members, ({ kind }) => kind)].flatMap(([kind, same], index) => [
        { text: `${index > 0 ? ". " : ""}${capitalised(kind)}: `, mark: "quiet" as const },
        { text: same.map(({ name }) => name).join(", ") },
      ]),
    ],
  );
  if (rows.length === 0) return [];
  return [
    ...paragraph(`The elements, flows and questions of this section were ${MODEL_WRITTEN}`),
    ...table({ "Trust zone": 18, Elements: 82 }, rows),
  ];
}

function assumptions({ system, systemModel, scopeNotes, requirements }: Specification): OutlineBlock[] {
  const answers = systemModel.questions.flatMap(({ id, text, answer }) => (answer ? [[`${id} ${text}`, answer]] : []));
  const uses = requirements.flatMap((requirement) =>
    Object.entries(requirement.parameters).map(([name, value]) => ({ name, value, requirement })),
  );
  const values = Array.from(groupBy(uses, ({ name, value }) => `${name}\n${value}`).values(), (same): Content[] => [
    capitalised(same[0]?.name ?? ""),
    [{ text: `${same[0]?.value} (` }, ...requirementLinks(same.map(({ requirement }) => requirement)), { text: ")" }],
  ]);
  const rows = [...scopeNotes.map(({ by, text }) => [`Scope, set by ${by}`, text]), ...answers, ...values];
  const lead = `The description is taken to be accurate${system.unassessed ? ", but its latest change has not been assessed" : " and current"}.`;
  return [
    ...paragraph(
      joined(
        [
          lead,
          rows.length > 0
            ? "The requirements also depend on these answers and values."
            : "No other assumption is on record.",
        ],
        " ",
      ),
    ),
    ...table({ Subject: 45, Assumption: 55 }, rows),
  ];
}

function openQuestions({ systemModel, requirements }: Specification): OutlineBlock[] {
  const asked = systemModel.questions.flatMap(({ id, text, answer }) => (answer ? [] : [[id, text]]));
  const blanks = requirements.flatMap((requirement) => requirement.blanks.map((name) => ({ name, requirement })));
  const values = Array.from(
    groupBy(blanks, ({ name }) => name),
    ([name, same]): Content[] => [
      "Value",
      [{ text: `${capitalised(name)}, for ` }, ...requirementLinks(same.map(({ requirement }) => requirement))],
    ],
  );
  const rows = [...asked, ...values];
  return rows.length > 0 ? table({ ID: 8, "Question, or value to set": 92 }, rows) : paragraph("None is on record.");
}

const TERMS = {
  Candidate: "A proposed requirement. It is not binding until a reviewer accepts it.",
  Control:
    "A general safeguard from a catalogue. It is covered when an accepted requirement traces to it. That does not mean that it is implemented.",
  Shall: "Marks what is mandatory.",
  Stale: "Something that it is based on changed after it was accepted, and it has not been confirmed since.",
  Verified: "It has passing evidence for its current wording.",
};

/** The document's own terms, and the other names of the elements that requirements bind, but for mere shortenings. */
function glossary({ systemModel, requirements }: Specification): OutlineBlock[] {
  const bound = new Set(requirements.flatMap(({ elements: ids }) => ids));
  const aliases = systemModel.elements.flatMap(({ id, name, otherNames }) => {
    const others = otherNames.filter(
      (other) => !nameKey(name).includes(nameKey(other)) && !nameKey(other).includes(nameKey(name)),
    );
    return bound.has(id) && others.length > 0 ? `${name} (${others.join(", ")})` : [];
  });
  const lead: Span = {
    text: aliases.length > 0 ? "Other names of the elements that requirements concern: " : "",
    mark: "strong",
  };
  return [facts(TERMS), ...paragraph([lead, { text: aliases.sort().join("; ") }])];
}

export const overviewOf = async (specification: Specification): Promise<Section> => ({
  title: "System overview",
  subsections: [
    { title: "Elements", blocks: elements(specification) },
    { title: "Data flows", blocks: await figureOf(specification.systemModel) },
    { title: "Assumptions", blocks: assumptions(specification) },
    { title: "Open questions", blocks: openQuestions(specification) },
    { title: "Glossary", blocks: glossary(specification) },
  ],
});
