import { byId, unique } from "../../domain/collections.js";
import { elementNamed, type SystemModel } from "../../domain/system-model.js";
import { citationsOf } from "../citations.js";
import type { SystemModelBuilder } from "../system-model/builder.js";
import type { ChangeReading } from "./assess.js";

/**
 * Fills an empty builder with a system model as a change leaves it. Citations follow their passages through `successor`,
 * and a part that goes takes its flows with it.
 */
export function updateSystem(
  builder: SystemModelBuilder,
  { made: before, corrected }: { made: SystemModel; corrected: SystemModel },
  {
    system: update,
    brief,
    successor,
  }: Pick<ChangeReading, "system" | "brief"> & { successor(id: string): string | undefined },
): void {
  const removed = new Set(update.removed.map((id) => id.trim().toUpperCase()));
  const stays = ({ id }: { id: string }): boolean => !removed.has(id);
  const followed = <Part extends { passages: string[] }>(part: Part): Part => ({
    ...part,
    passages: unique(part.passages.flatMap((id) => successor(id) ?? [])),
  });
  // An element that is replaced keeps its id, and so its links, whether or not the reply also calls it removed.
  const replaced = new Set(update.elements.map(({ id }) => id));
  const elements = before.elements.filter((element) => stays(element) || replaced.has(element.id)).map(followed);
  builder.keep({ elements, questions: before.questions });

  for (const { id, passages, ...element } of update.elements.filter(({ name }) => name.trim())) {
    const cited = citationsOf(passages, brief).passages;
    const old = builder.model.elements.find((each) => each.id === id);
    if (old) builder.changeElement(old, { ...element, passages: unique([...old.passages, ...cited]) });
    else builder.addElement({ ...element, passages: cited });
  }

  // The analyst's own elements are not stored with the model, but may be linked to.
  const stored = byId(before.elements);
  const added = corrected.elements.filter(({ id }) => !stored.has(id));
  const idOf = (name: string): string | undefined => (builder.element(name) ?? elementNamed(added, name))?.id;
  builder.keep({ flows: before.flows.filter((flow) => stays(flow) && idOf(flow.from) && idOf(flow.to)).map(followed) });
  for (const { label, passages, ...ends } of update.flows) {
    const [from, to] = [idOf(ends.from), idOf(ends.to)];
    if (from && to) builder.addFlow({ from, to, label, passages: citationsOf(passages, brief).passages });
  }
  const linked = <Part extends { elements: string[] }>(threat: Part): Part => ({
    ...threat,
    elements: unique(threat.elements.flatMap((name) => idOf(name) ?? [])),
  });
  builder.keep({ threats: before.threats.filter(stays).map(linked) });
  for (const threat of update.threats.filter(({ title }) => title.trim())) builder.addThreat(linked(threat));
}
