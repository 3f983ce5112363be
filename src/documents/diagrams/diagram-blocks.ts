import { byId } from "../../domain/collections.js";
import { type Block, tidy } from "../../files/blocks.js";
import type { DescriptionDocument } from "../formats.js";
import type { Diagram } from "./diagram.js";

/** A name is repeated in every flow that touches its element. */
export const shortName = (name: string): string => name.replace(/^(.{120}).+/su, "$1…");

/** The line that tells of each element, flow and threat, by its id. */
export function linesOf({ elements, flows, threats }: Diagram) {
  const named = byId(elements);
  const nameOf = (id: string): string => shortName(named.get(id)?.name ?? "(not attached)");
  const routes = new Map(flows.map(({ id, from, to, arrow }) => [id, `${nameOf(from)} ${arrow} ${nameOf(to)}`]));
  const line = (opening: string, facts: string[]): string =>
    tidy(`- ${[opening, ...facts].filter(Boolean).join("; ")}`);
  return {
    Elements: new Map(
      elements.map(({ id, name, zone, facts }) => [id, line(zone ? `${name}, in ${shortName(zone)}` : name, facts)]),
    ),
    Flows: new Map(
      flows.map(({ id, label, facts }) => [id, line([routes.get(id), label].filter(Boolean).join(": "), facts)]),
    ),
    Threats: new Map(
      threats.map(({ id, title, description, on, facts }) => {
        const targets = on.map((target) => routes.get(target) ?? nameOf(target)).join(", ");
        return [id, line(targets ? `${title}, on ${targets}` : title, [description, ...facts])];
      }),
    ),
  };
}

/** Diagrams in words, so that models can read them and requirements can cite them. */
export function diagramDocument(diagrams: Diagram[]): DescriptionDocument {
  const blocks = diagrams.flatMap((diagram): Block[] => {
    const zones = diagram.zones.map(({ name, facts }) => `- ${[name, ...facts].join("; ")}`);
    const lists = [
      ["Zones", zones] as const,
      ...Object.entries(linesOf(diagram)).map(([heading, lines]) => [heading, [...lines.values()]] as const),
    ];
    return [
      { kind: "heading", level: 1, text: diagram.title },
      ...diagram.notes.map((text): Block => ({ kind: "paragraph", text })),
      ...lists.flatMap(([heading, lines]): Block[] =>
        lines.length > 0
          ? [{ kind: "heading", level: 2, text: heading }, ...lines.map((text): Block => ({ kind: "item", text }))]
          : [],
      ),
    ];
  });
  return { blocks, diagrams, omissions: diagrams.flatMap(({ omissions = [] }) => omissions) };
}
