import { z } from "zod";
import type { Priority } from "../../domain/candidate.js";
import { byId, groupBy } from "../../domain/collections.js";
import { LIMITS } from "../../domain/limits.js";
import { parseInput } from "../../domain/parse-input.js";
import { type Diagram, factsOf, kindOf } from "./diagram.js";

const word = z.union([z.string(), z.number()]).transform(String);
const optional = word.nullish().transform((value) => value ?? "");
const list = <Item extends z.ZodType>(item: Item) =>
  z
    .array(item)
    .nullish()
    .transform((items) => items ?? []);

const entry = z.looseObject({ id: word, name: optional });
const threats = list(
  z.object({
    threat: word,
    state: optional,
    mitigations: list(z.object({ mitigation: optional, state: optional }).nullable()),
  }),
);
const parent = z.object({ trustZone: optional, component: optional }).nullish();

const modelSchema = z.object({
  project: z.looseObject({ name: optional }),
  assets: list(entry),
  trustZones: list(entry.extend({ parent })),
  components: list(
    entry.extend({
      type: optional,
      parent,
      threats,
      assets: z.object({ stored: list(optional), processed: list(optional) }).nullish(),
    }),
  ),
  dataflows: list(entry.extend({ source: word, destination: word, threats, assets: list(optional) })),
  threats: list(
    entry.extend({ description: optional, risk: z.looseObject({ likelihood: optional, impact: optional }).nullish() }),
  ),
  mitigations: list(entry),
});

/** An Open Threat Model (OTM) file. References by id are written out as names. */
export function openThreatModel(data: unknown, place: string): Diagram {
  const model = parseInput(modelSchema, data, `${place} is not an Open Threat Model`);
  const [zones, components, assets, mitigations] = [
    byId(model.trustZones),
    byId(model.components),
    byId(model.assets),
    byId(model.mitigations),
  ];
  const factsIn = ({
    id: _id,
    name: _name,
    representations: _drawn,
    threats: _threats,
    ...rest
  }: Record<string, unknown>): string[] => factsOf(rest);
  const assetNames = (ids: string[] = []): string[] => ids.map((id) => assets.get(id)?.name ?? id);
  const parentName = (of: z.infer<typeof parent>): string | undefined =>
    (components.get(of?.component ?? "") ?? zones.get(of?.trustZone ?? ""))?.name;
  const zoneOf = (of: z.infer<typeof parent>, depth = 0): string =>
    of?.component && depth < LIMITS.nesting
      ? zoneOf(components.get(of.component)?.parent, depth + 1)
      : (zones.get(of?.trustZone ?? "")?.name ?? "");
  const cases = groupBy(
    [...model.components, ...model.dataflows].flatMap((on) => on.threats.map((one) => ({ ...one, on }))),
    ({ threat }) => threat,
  );
  const noteOf =
    (kind: string) =>
    (item: z.infer<typeof entry>): string =>
      [`${kind}: ${item.name}`, ...factsIn(item)].join("; ");

  return {
    title: model.project.name,
    notes: [
      factsIn(model.project).join("; "),
      ...model.assets.map(noteOf("Asset")),
      ...model.mitigations.map(noteOf("Possible mitigation")),
    ],
    zones: model.trustZones.map((zone) => ({
      name: zone.name,
      facts: factsIn({ ...zone, parent: parentName(zone.parent) }),
    })),
    elements: model.components.map(({ parent, assets: held, ...component }) => ({
      id: component.id,
      name: component.name || component.id,
      kind: kindOf(component.type),
      zone: zoneOf(parent),
      facts: factsIn({
        ...component,
        partOf: parent?.component && parentName(parent),
        stores: assetNames(held?.stored),
        processes: assetNames(held?.processed),
      }),
    })),
    flows: model.dataflows.map(({ source, destination, bidirectional, assets: carried, ...flow }) => ({
      id: flow.id,
      from: source,
      to: destination,
      label: flow.name,
      arrow: String(bidirectional) === "true" ? "↔" : "→",
      facts: factsIn({ ...flow, carries: assetNames(carried) }),
    })),
    threats: model.threats.map(({ description, ...threat }) => {
      const own = cases.get(threat.id) ?? [];
      const states = own.map(({ on, state, mitigations: applied }) => {
        const measures = applied.flatMap((one) =>
          one?.mitigation ? [`${mitigations.get(one.mitigation)?.name ?? one.mitigation} is ${one.state}`] : [],
        );
        return `${on.name}: ${[state, ...measures].join(", ")}`;
      });
      return {
        id: threat.id,
        title: threat.name,
        description,
        severity: severityOf(threat.risk),
        on: own.map(({ on }) => on.id),
        facts: [...factsIn(threat), ...states],
      };
    }),
  };
}

/** OTM rates likelihood and impact from 0 to 100. Their geometric mean is cut into quarters. */
function severityOf(risk: { likelihood: string; impact: string } | null | undefined): Priority {
  const rating = Math.sqrt(Number(risk?.likelihood || 50) * Number(risk?.impact || 50));
  return rating > 75 ? "critical" : rating > 50 ? "high" : rating <= 25 ? "low" : "medium";
}
