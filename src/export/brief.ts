import type { Requirement, Specification } from "../domain/specification.js";
import type { Element } from "../domain/system-model.js";
import { packParts } from "../files/office-archive.js";
import { capitalised, joined, oneLine } from "../text/plain-text.js";
import { facts, heading, type OutlineBlock, paragraph, warning } from "./document/blocks.js";
import { withBlanks } from "./document/requirements.js";
import { versionName } from "./document/version.js";
import { fileNamer } from "./file-names.js";
import { markdownOf } from "./markdown.js";
import { markdownText } from "./markdown-text.js";
import { statusOf } from "./summary.js";
import { byPriority, lookupsIn, requirementsBy } from "./trace.js";

const requirementBlocks = ({
  id,
  title,
  text,
  rationale,
  verification,
  priority,
  stale,
  inheritedFrom,
}: Requirement): OutlineBlock[] => [
  heading(1, joined([id, title, priority && `(${priority})`], " ")),
  ...paragraph(withBlanks(text)),
  ...(stale.length > 0 ? warning("Stale, to be confirmed:", stale.join("; ")) : []),
  facts({
    "Inherited from": inheritedFrom ?? "",
    Rationale: withBlanks(rationale ?? ""),
    Verification: withBlanks(verification ?? ""),
  }),
];

/** A brief for the element that the specification is cut to, or else for each one with a requirement. None quotes the description. */
function briefsOf(specification: Specification): { name: string; text: string }[] {
  const { system, baseline, updatedAt, requirements, systemModel, extract } = specification;
  const [names, requirementsOn] = [lookupsIn(specification), requirementsBy("elements", requirements)];
  const version = joined([versionName(baseline, updatedAt), baseline && statusOf(specification).toLowerCase()], ", ");

  function brief(name: string, own: Requirement[], element?: Element) {
    const threats = systemModel.threats.filter(({ elements }) => element && elements.includes(element.id));
    const peers = systemModel.flows.flatMap(({ from, to }) =>
      from === element?.id ? to : to === element?.id ? from : [],
    );
    const blocks = [
      ...paragraph(
        `From the specification of ${oneLine(system.title)} (${version}). Exported by reqfuse: change it there. Put a requirement's id in the name of each test of it.`,
      ),
      facts({
        Element: joined([capitalised(element?.kind ?? ""), element?.zone], " in "),
        Owner: extract?.owner ? `Only the requirements of ${extract.owner}` : "",
        "Exchanges data with": names.elements([...new Set(peers)]).join(", "),
        Threats: threats.map(({ id, title }) => `${id} ${title}`).join("; "),
      }),
      ...(own.length > 0
        ? own.toSorted(byPriority).flatMap(requirementBlocks)
        : paragraph("No requirement names this element.")),
    ];
    return { name, text: `# Security requirements: ${markdownText(oneLine(name))}\n\n${markdownOf(blocks)}\n` };
  }

  const elements = systemModel.elements.filter(({ id, name }) =>
    extract?.element ? name === extract.element : requirementsOn(id).length > 0,
  );
  const general = requirements.filter((requirement) => names.elements(requirement.elements).length === 0);
  return [
    ...elements.map((element) => brief(element.name, requirementsOn(element.id), element)),
    ...(general.length > 0 || elements.length === 0 ? [brief("The system as a whole", general)] : []),
  ];
}

export const writeBrief = (specification: Specification): string =>
  briefsOf(specification)
    .map(({ text }) => text)
    .join("\n");

export function writeBriefs(specification: Specification): Uint8Array {
  const fileName = fileNamer();
  return packParts(Object.fromEntries(briefsOf(specification).map(({ name, text }) => [`${fileName(name)}.md`, text])));
}
