import type { Priority } from "../../domain/candidate.js";
import type { ElementKind } from "../../domain/system-model.js";
import { areaOf, type Box, centreOf, contains } from "../boxes.js";

/** Each is a line such as "protocol: HTTPS". */
type Facts = string[];

/** One page of a diagram or threat-model file, whatever its format. Ids are distinct within the file. */
export interface Diagram {
  title: string;
  notes: string[];
  zones: { name: string; facts: Facts }[];
  elements: { id: string; name: string; kind: ElementKind; zone: string; facts: Facts }[];
  /** An end that is attached to no element has an id that none has. */
  flows: { id: string; from: string; to: string; label: string; arrow: "→" | "↔" | "—"; facts: Facts }[];
  /** `on` holds the ids of elements and flows. */
  threats: { id: string; title: string; description: string; severity: Priority; on: string[]; facts: Facts }[];
  omissions?: string[];
}

/** Every value that says something, with its name: `{ isEncrypted: false }` gives "is encrypted: no". */
export function factsOf(values: Record<string, unknown>): Facts {
  return Object.entries(values).flatMap(([key, value]) => {
    const text = valueText(value);
    return text ? [`${key.replace(/(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/g, " ").toLowerCase()}: ${text}`] : [];
  });
}

function valueText(value: unknown): string {
  if (typeof value === "boolean") return value ? "yes" : "no";
  if (Array.isArray(value)) return value.map(valueText).filter(Boolean).join(", ");
  if (typeof value === "object" && value) return factsOf({ ...value }).join(", ");
  return String(value ?? "")
    .replace(/\s+/g, " ")
    .trim();
}

/** The smallest of the larger boxes in which a box's centre lies. */
export function innermost<Area extends { box: Box }>(areas: Area[], box: Box): Area | undefined {
  const [centre, size] = [centreOf(box), areaOf(box)];
  let best: Area | undefined;
  for (const area of areas) {
    if (contains(area.box, centre) && areaOf(area.box) > size && (!best || areaOf(area.box) < areaOf(best.box)))
      best = area;
  }
  return best;
}

const KINDS: [RegExp, ElementKind][] = [
  [/external|third.?party/i, "outside party"],
  [/cylinder|data.?(store|base)|storage|bucket|partialRectangle|\b(store|db|rds|s3|dynamodb)\b/i, "data store"],
  [/actor|person|\busers?\b/i, "role"],
  [/device|mobile|laptop|tablet|printer|router|\b(pc|switch)\b/i, "device"],
];

/** An element's kind, from the name of its shape or its type. */
export const kindOf = (shape: string): ElementKind =>
  KINDS.find(([pattern]) => pattern.test(shape))?.[1] ?? "application";
