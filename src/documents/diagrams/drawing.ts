import { byId, groupBy, unique } from "../../domain/collections.js";
import type { Passage } from "../../domain/description.js";
import type { Drawing } from "../../domain/system-model.js";
import type { Diagram } from "./diagram.js";
import { linesOf, shortName } from "./diagram-blocks.js";

/** A long line may be cut between passages, so it is known by how it begins. */
const openingOf = (line = ""): string => line.split(/(?<=[.!?]) /, 1)[0]?.slice(0, 300) ?? "";

/** What a file's diagrams add to the system model, each part with the passages that tell of it. */
export function drawingOf(diagrams: Diagram[], file: string, passages: Passage[]): Drawing {
  const lines = passages
    .filter((passage) => passage.file === file)
    .flatMap(({ id, text }) => text.split("\n").map((line) => ({ id, line })));
  const homes = groupBy(lines, ({ line }) => openingOf(line));
  const passagesWith = (line: string | undefined): string[] =>
    unique((homes.get(openingOf(line)) ?? []).slice(0, 5).map(({ id }) => id));

  const parts = diagrams.map((diagram) => {
    const { Elements, Flows } = linesOf(diagram);
    const [elements, flows] = [byId(diagram.elements), byId(diagram.flows)];
    const endsOf = (id: string): string[] =>
      [id, flows.get(id)?.from, flows.get(id)?.to].flatMap((end) => elements.get(end ?? "")?.id ?? []);
    return {
      elements: diagram.elements.map(({ id, name, kind, zone }) => ({
        id,
        name: shortName(name),
        otherNames: [],
        kind,
        zone: shortName(zone),
        passages: passagesWith(Elements.get(id)),
      })),
      flows: diagram.flows
        .filter(({ from, to }) => elements.has(from) && elements.has(to))
        .flatMap(({ id, from, to, label, arrow }) => {
          const flow = { id, from, to, label, passages: passagesWith(Flows.get(id)) };
          return arrow === "↔" ? [flow, { ...flow, id: `${id} back`, from: to, to: from }] : [flow];
        }),
      threats: diagram.threats.map(({ id, title, description, severity, on }) => ({
        id,
        title,
        attacker: "",
        entryPoint: on
          .map((target) => shortName(elements.get(target)?.name ?? flows.get(target)?.label ?? ""))
          .filter(Boolean)
          .join(", "),
        consequence: description,
        elements: unique(on.flatMap(endsOf)),
        severity,
      })),
    };
  });
  return {
    file,
    elements: parts.flatMap(({ elements }) => elements),
    flows: parts.flatMap(({ flows }) => flows),
    threats: parts.flatMap(({ threats }) => threats),
  };
}
