import { z } from "zod";
import { PRIORITIES } from "../../domain/candidate.js";
import { parseInput } from "../../domain/parse-input.js";
import type { ElementKind } from "../../domain/system-model.js";
import { tidy } from "../../files/blocks.js";
import { type Box, boxAt } from "../boxes.js";
import { type Diagram, factsOf, innermost } from "./diagram.js";

const text = z.string().catch("");
const caption = z
  .object({ text: z.object({ text }) })
  .optional()
  .catch(undefined);
const end = z.object({ cell: text, id: text }).optional().catch(undefined);

const contentSchema = z.looseObject({
  type: text,
  name: text,
  threats: z.array(z.looseObject({ title: text, description: text, severity: text })).catch([]),
});

/** Version 2 keeps a cell's content under `data`, and version 1 in the cell itself. */
const cellSchema = contentSchema.extend({
  id: text,
  shape: text,
  data: contentSchema.optional(),
  attrs: caption,
  labels: z.array(z.object({ attrs: caption })).catch([]),
  position: z.object({ x: z.number(), y: z.number() }).optional(),
  size: z.object({ width: z.number(), height: z.number() }).optional(),
  source: end,
  target: end,
});

const cells = z.array(cellSchema).optional();
const modelSchema = z.object({
  summary: z.object({ title: text, description: text }),
  detail: z.object({
    diagrams: z.array(z.object({ title: text, description: text, cells, diagramJson: z.object({ cells }).optional() })),
  }),
});

const KINDS: Record<string, ElementKind> = {
  "tm.Actor": "role",
  "tm.Process": "application",
  "tm.Store": "data store",
};

/** Keys that say how a cell is drawn, or that are read on their own. */
const NO_FACT =
  /^(id|threatId|number|new|type|name|title|threats|shape|attrs|labels|position|size|source|target|vertices|angle|z|smooth|hasOpenThreats|isTrustBoundary|threatFrequency|modelType|\$\$hashKey)$/;

const factsIn = (content: object): string[] =>
  factsOf(
    Object.fromEntries(
      Object.entries(content).filter(([key, value]) => !NO_FACT.test(key) && (key !== "outOfScope" || value)),
    ),
  );

/** An OWASP Threat Dragon file's diagrams, after one that holds its summary. Undefined if the data is something else. */
export function threatDragonModel(data: unknown, place: string): Diagram[] | undefined {
  if (!z.object({ detail: z.object({ diagrams: z.array(z.unknown()) }) }).safeParse(data).success) return undefined;
  const { summary, detail } = parseInput(modelSchema, data, `${place} is not a Threat Dragon model`);
  return [summary, ...detail.diagrams].map(
    (page: typeof summary & Partial<(typeof detail.diagrams)[number]>, index) => {
      const diagram = diagramOf(page.cells ?? page.diagramJson?.cells ?? [], `${index}:`);
      const omissions = diagram.hasLines
        ? [
            `${place}: left out the boundary lines in ${page.title}, because a line does not define a zone. Use boundary boxes instead.`,
          ]
        : [];
      return { ...diagram, title: page.title, notes: [page.description, ...diagram.notes].filter(Boolean), omissions };
    },
  );
}

function diagramOf(written: z.infer<typeof cellSchema>[], prefix: string) {
  const all = written.map((cell) => {
    const content = cell.data ?? cell;
    const name = tidy(content.name || cell.attrs?.text.text || cell.labels[0]?.attrs?.text.text || "");
    const box: Box = boxAt(cell.position?.x ?? 0, cell.position?.y ?? 0, cell.size?.width, cell.size?.height);
    const [from, to] = [cell.source, cell.target].map((one) => prefix + (one?.cell || one?.id));
    const type = cell.shape === "trust-boundary-box" ? "tm.BoundaryBox" : content.type;
    return { id: prefix + cell.id, type, name, box, from: from ?? "", to: to ?? "", content, facts: factsIn(content) };
  });
  const ofType = (type: string) => all.filter((cell) => cell.type === type);
  const zones = ofType("tm.BoundaryBox").map((zone, index) => ({
    ...zone,
    name: zone.name && !/^trust boundary$/i.test(zone.name) ? zone.name : `Trust boundary ${index + 1}`,
  }));
  return {
    hasLines: ofType("tm.Boundary").length > 0,
    notes: [
      ...ofType("tm.Text").map(({ name }) => name),
      ...ofType("tm.Boundary").map(({ name }) => name && `Trust boundary: ${name}`),
    ],
    zones,
    elements: all.flatMap((cell) => {
      const kind = KINDS[cell.type];
      return kind
        ? [{ ...cell, name: cell.name || `Unnamed ${kind}`, kind, zone: innermost(zones, cell.box)?.name ?? "" }]
        : [];
    }),
    flows: ofType("tm.Flow").map((flow) => ({
      ...flow,
      label: flow.name,
      arrow: flow.content.isBidirectional ? ("↔" as const) : ("→" as const),
    })),
    threats: all.flatMap(({ id, content }) =>
      content.threats.map(({ description, ...threat }, index) => ({
        id: `${id} threat ${index + 1}`,
        title: tidy(threat.title),
        description: tidy(description),
        severity: PRIORITIES.find((level) => level === threat.severity.toLowerCase()) ?? "medium",
        on: [id],
        facts: factsIn({ category: threat.type, ...threat }),
      })),
    ),
  };
}
