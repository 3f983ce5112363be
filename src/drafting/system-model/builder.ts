import { unique } from "../../domain/collections.js";
import {
  type Drawing,
  type Element,
  elementNamed,
  type Flow,
  nameKey,
  namesOf,
  type SystemModel,
  type Threat,
} from "../../domain/system-model.js";
import { textKey } from "../../text/same-text.js";

type New<Part> = Omit<Part, "id">;

/** What tells one part from another when the model is made again. */
const flowKey = ({ from, to, label }: New<Flow>): string => `${from} ${to} ${textKey(label)}`;

const concatenated = (models: SystemModel[]): SystemModel => ({
  elements: models.flatMap(({ elements }) => elements),
  flows: models.flatMap(({ flows }) => flows),
  threats: models.flatMap(({ threats }) => threats),
  questions: models.flatMap(({ questions }) => questions),
});

/** The parts of one model, and then those of another that have other ids. */
export function union(first: SystemModel, second: SystemModel): SystemModel {
  const ids = new Set(Object.values(first).flatMap((parts: { id: string }[]) => parts.map(({ id }) => id)));
  const others = <Part extends { id: string }>(parts: Part[]): Part[] => parts.filter(({ id }) => !ids.has(id));
  return {
    elements: [...first.elements, ...others(second.elements)],
    flows: [...first.flows, ...others(second.flows)],
    threats: [...first.threats, ...others(second.threats)],
    questions: [...first.questions, ...others(second.questions)],
  };
}

/**
 * Puts a system model together from drawings and from models' replies. A part that an earlier model had keeps its id,
 * so that the analyst's corrections and the requirements' links outlive a redraft.
 */
export class SystemModelBuilder {
  readonly model: SystemModel = { elements: [], flows: [], threats: [], questions: [] };
  readonly #earlier: SystemModel;
  readonly #lastNumbers = new Map<string, number>();

  /** `earlier` holds every part that ever had an id, under each name that it had. The first match counts. */
  constructor(earlier: SystemModel[]) {
    this.#earlier = concatenated(earlier);
    for (const { id } of Object.values(this.#earlier).flat()) {
      const letter = id.charAt(0);
      this.#lastNumbers.set(letter, Math.max(this.#lastNumbers.get(letter) ?? 0, Number(id.slice(1)) || 0));
    }
  }

  /** By id, by name or by one of its other names. */
  element(name: string): Element | undefined {
    return elementNamed(this.model.elements, name);
  }

  addElement(element: New<Element>): Element {
    const known = this.model.elements.find(({ name }) => nameKey(name) === nameKey(element.name));
    if (known) {
      known.otherNames = unique([...known.otherNames, ...element.otherNames]);
      known.passages = unique([...known.passages, ...element.passages]);
      known.zone ||= element.zone;
      return known;
    }
    const free = this.#earlier.elements.filter(({ id }) => !this.element(id));
    const [old] = namesOf(element).flatMap((name) => elementNamed(free, name) ?? []);
    const added = { ...element, id: old?.id ?? this.#newId("E") };
    this.model.elements.push(added);
    return added;
  }

  addFlow(flow: New<Flow>): void {
    const { flows } = this.model;
    if (flows.some((other) => flowKey(other) === flowKey(flow))) return;
    const alike = this.#earlier.flows.filter(({ from, to }) => from === flow.from && to === flow.to);
    const same = alike.find((old) => flowKey(old) === flowKey(flow));
    // A model words a label anew each time, so the only flow that there was between two elements is taken to be this one.
    const id = same?.id ?? (unique(alike.map((old) => old.id)).length === 1 ? alike[0]?.id : undefined);
    const holder = flows.find((other) => other.id === id);
    if (holder && same && alike.some((old) => flowKey(old) === flowKey(holder))) return;
    // The other flow had only been taken for it.
    if (holder && same) holder.id = this.#newId("F");
    flows.push({ ...flow, id: id && (same || !holder) ? id : this.#newId("F") });
  }

  addThreat(threat: New<Threat>): void {
    this.#add("threats", "T", threat, ({ title }) => nameKey(title));
  }

  addQuestion(text: string): void {
    this.#add("questions", "Q", { text }, (question) => textKey(question.text));
  }

  addDrawing({ elements, flows, threats }: Drawing): void {
    const ids = new Map(elements.map(({ id, ...element }) => [id, this.addElement(element).id]));
    for (const flow of flows) {
      const [from, to] = [ids.get(flow.from), ids.get(flow.to)];
      if (from && to) this.addFlow({ ...flow, from, to });
    }
    for (const threat of threats)
      this.addThreat({ ...threat, elements: threat.elements.flatMap((id) => ids.get(id) ?? []) });
  }

  #add<List extends "threats" | "questions">(
    list: List,
    letter: string,
    part: New<SystemModel[List][number]>,
    keyOf: (part: New<SystemModel[List][number]>) => string,
  ): void {
    type Part = SystemModel[List][number];
    const isSame = (other: Part): boolean => keyOf(other) === keyOf(part);
    const parts: Part[] = this.model[list];
    const id = (this.#earlier[list] as Part[]).find(isSame)?.id;
    if (parts.some((other) => isSame(other) || other.id === id)) return;
    parts.push({ ...part, id: id ?? this.#newId(letter) } as Part);
  }

  #newId(letter: string): string {
    const number = (this.#lastNumbers.get(letter) ?? 0) + 1;
    this.#lastNumbers.set(letter, number);
    return `${letter}${number}`;
  }
}
