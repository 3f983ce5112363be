import { unique } from "../domain/collections.js";
import { ReqfuseError } from "../domain/errors.js";
import type { Specification } from "../domain/specification.js";
import { type Element, elementNamed, nameKey, neighbourhood } from "../domain/system-model.js";
import { formatList } from "../domain/wording.js";

export interface Cut {
  /** Only the requirements on this element, by its id or a name. */
  element?: string;
  /** Only the requirements of this owner. */
  owner?: string;
}

function notFound(kind: string, given: string, known: string[]): ReqfuseError {
  const others = known.length > 0 ? `It has: ${formatList(known, 20)}.` : "It has none.";
  return new ReqfuseError(`The specification has no ${kind} "${given}". ${others}`, { code: "not-found" });
}

function elementOf({ systemModel: { elements } }: Specification, given: string): Element {
  const element = elementNamed(elements, given);
  if (element) return element;
  throw notFound(
    "element",
    given,
    elements.map(({ name }) => name),
  );
}

function ownerOf({ requirements }: Specification, given: string): string {
  const owners = unique(requirements.flatMap(({ owner }) => owner ?? []));
  const owner = owners.find((name) => nameKey(name) === nameKey(given));
  if (owner) return owner;
  throw notFound("owner", given, owners);
}

/** The requirements of one element or owner, with the controls, threats, risks and elements that they touch, and no others. */
export function extractOf(whole: Specification, cut: Cut): Specification {
  if (cut.element === undefined && cut.owner === undefined) return whole;
  const element = cut.element === undefined ? undefined : elementOf(whole, cut.element);
  const owner = cut.owner === undefined ? undefined : ownerOf(whole, cut.owner);
  const requirements = whole.requirements.filter(
    (requirement) =>
      (!element || requirement.elements.includes(element.id)) &&
      (!owner || nameKey(requirement.owner ?? "") === nameKey(owner)),
  );
  const kept = new Set(requirements.map(({ id }) => id));
  const linked = (link: "controls" | "elements" | "threats") =>
    new Set(requirements.flatMap((requirement) => requirement[link]));
  const [controls, elements, answered] = [linked("controls"), linked("elements"), linked("threats")];

  const model = whole.systemModel;
  const near = element && neighbourhood(model, element.id);
  for (const { id } of near?.elements ?? []) elements.add(id);
  // A threat that only others' requirements address would appear unaddressed here.
  const answeredAtAll = new Set(whole.requirements.flatMap(({ threats }) => threats));
  const threats = model.threats.filter(
    ({ id, elements: targets }) =>
      answered.has(id) || (element && targets.includes(element.id) && !answeredAtAll.has(id)),
  );
  const shown = new Set(threats.map(({ id }) => id));
  return {
    ...whole,
    extract: { element: element?.name, owner, total: whole.requirements.length },
    requirements,
    retired: [],
    parameters: Object.assign({}, ...requirements.map(({ parameters }) => parameters)),
    risks: whole.risks.filter(({ on, id, threats: met }) =>
      on === "requirement" ? kept.has(id) : [id, ...met].some((threat) => shown.has(threat)),
    ),
    controls: whole.controls
      .filter(({ id }) => controls.has(id))
      .map((control) => ({ ...control, requirements: control.requirements.filter((id) => kept.has(id)) })),
    systemModel: {
      ...model,
      elements: model.elements.filter(({ id }) => elements.has(id)),
      flows: near?.flows ?? model.flows.filter(({ from, to }) => elements.has(from) && elements.has(to)),
      threats,
    },
  };
}
