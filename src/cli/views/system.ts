import type { SystemInspection } from "../../app/project/system.js";
import { groupBy } from "../../domain/collections.js";
import { citation } from "../../domain/description.js";
import { nameKey, namesIn } from "../../domain/system-model.js";
import { plural } from "../../domain/wording.js";
import type { ElementAccount, ThreatAccount } from "../../review/system-coverage.js";
import { joined } from "../../text/plain-text.js";
import { bold, dim, type OutputLine, wrapped } from "../output.js";

const section = (title: string, lines: OutputLine[]): OutputLine[] =>
  lines.length > 0 ? [bold(title), ...lines, ""] : [];

const entry = (id: string, text: string, ...details: (string | false | undefined)[]): OutputLine[] => [
  ...wrapped(`${id}  ${text}`, 2),
  ...details.flatMap((detail) => (detail ? wrapped(detail, 6).map(dim) : [])),
];

const answeredText = ({ requirements, unread }: ElementAccount | ThreatAccount): string =>
  joined([requirements.join(", "), unread > 0 && `${plural(unread, "candidate")} to read`], "; ");

const elementLines = (element: ElementAccount): OutputLine[] =>
  entry(
    element.id,
    `${element.name} (${element.kind})`,
    element.otherNames.length > 0 && `Also called ${element.otherNames.join(", ")}`,
    answeredText(element),
  );

export function systemView({ model, focus }: SystemInspection): OutputLine[] {
  const { elements, flows, threats, questions, notes } = model;
  const nameOf = namesIn(model);
  const zones = [...groupBy(elements, ({ zone }) => nameKey(zone)).values()];
  const lines = [
    ...zones.flatMap((members) =>
      section(members[0]?.zone ? `Zone: ${members[0].zone}` : "In no zone", members.flatMap(elementLines)),
    ),
    ...section(
      "Flows",
      flows.flatMap(({ id, from, to, label }) => entry(id, joined([`${nameOf(from)} → ${nameOf(to)}`, label], ": "))),
    ),
    ...section(
      "Threats",
      threats.flatMap((threat) =>
        entry(
          threat.id,
          `${threat.title} (${threat.severity})`,
          joined([threat.attacker, threat.entryPoint, threat.consequence], " → "),
          !focus && threat.elements.length > 0 && `On ${threat.elements.map(nameOf).join(", ")}`,
          answeredText(threat) || "No requirement",
          threat.riskAccepted && "The risk is accepted",
        ),
      ),
    ),
    ...section(
      "Questions",
      questions.flatMap(({ id, text, answer }) => entry(id, text, answer && `Answer: ${answer}`)),
    ),
    ...section(
      "Notes on scope and focus",
      notes.flatMap(({ id, text, by }) => entry(id, text, by)),
    ),
    ...section("Passages", focus?.passages.flatMap((passage) => wrapped(citation(passage), 2)) ?? []),
    ...section(
      "Requirements",
      focus?.requirements.flatMap(({ requirement, text }) => entry(requirement ?? "", text)) ?? [],
    ),
    ...section("Controls covered", focus?.element.controls.length ? wrapped(focus.element.controls.join(", "), 2) : []),
  ];
  return lines.length > 0
    ? lines.slice(0, -1)
    : ['There is no system model yet. "reqfuse run" makes one, unless it uses a chain.'];
}
