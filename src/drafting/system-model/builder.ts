import { groupBy, unique } from "../../domain/collections.js";
import {
  type Drawing,
  type Element,
  ElementIndex,
  type Flow,
  nameKey,
  namesOf,
  type SystemModel,
  type Threat,
} from "../../domain/system-model.js";
import { textKey } from "../../text/same-text.js";

type New<Part> = Omit<Part, "id">;

type Keyed = Omit<SystemModel, "elements">;

const endsOf = ({ from, to }: New<Flow>): string => `${from} ${to}`;

/** What tells one part from another when the model is made again. */
const KEYS: { [List in keyof Keyed]: (part: New<Keyed[List][number]>) => string } = {
  flows: (flow) => `flow ${endsOf(flow)} ${textKey(flow.label)}`,
  threats: ({ title }) => `threat ${nameKey(title)}`,
  questions: ({ text }) => `question ${textKey(text)}`,
};

const keyed = ({ flows = [], threats = [], questions = [] }: Partial<Keyed>): { key: string; id: string }[] => [
  ...flows.map((flow) => ({ key: KEYS.flows(flow), id: flow.id })),
  ...threats.map((threat) => ({ key: KEYS.threats(threat), id: threat.id })),
  ...questions.map((question) => ({ key: KEYS.questions(question), id: question.id })),
];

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
  /** Change it only through the methods, which keep the indexes. */
  readonly model: SystemModel = { elements: [], flows: [], threats: [], questions: [] };
  readonly #elements = new ElementIndex();
  /** The keys of its flows, threats and questions. */
  readonly #keys = new Set<string>();
  readonly #earlier: { elements: ElementIndex; flowsByEnds: Map<string, Flow[]>; ids: Map<string, string> };
  readonly #lastNumbers = new Map<string, number>();

  /** `earlier` holds every part that ever had an id, under each name that it had. The first match counts. */
  constructor(earlier: SystemModel[]) {
    const all = concatenated(earlier);
    this.#earlier = {
      elements: new ElementIndex(all.elements),
      flowsByEnds: groupBy(all.flows, endsOf),
      ids: new Map(
        keyed(all)
          .reverse()
          .map(({ key, id }) => [key, id]),
      ),
    };
    for (const { id } of Object.values(all).flat()) {
      const letter = id.charAt(0);
      this.#lastNumbers.set(letter, Math.max(this.#lastNumbers.get(letter) ?? 0, Number(id.slice(1)) || 0));
    }
  }

  /** By id, by name or by one of its other names. */
  element(name: string): Element | undefined {
    return this.#elements.find(name);
  }

  /** Takes in parts as they are, with their ids. */
  keep({ elements = [], ...others }: Partial<SystemModel>): void {
    const { model } = this;
    for (const element of elements) {
      model.elements.push(element);
      this.#elements.add(element);
    }
    model.flows.push(...(others.flows ?? []));
    model.threats.push(...(others.threats ?? []));
    model.questions.push(...(others.questions ?? []));
    for (const { key } of keyed(others)) this.#keys.add(key);
  }

  changeElement(element: Element, changes: Partial<New<Element>>): Element {
    this.#elements.add(Object.assign(element, changes));
    return element;
  }

  addElement(element: New<Element>): Element {
    const known = this.#elements.find(element.name, ({ name }) => nameKey(name) === nameKey(element.name));
    if (known) {
      return this.changeElement(known, {
        otherNames: unique([...known.otherNames, ...element.otherNames]),
        passages: unique([...known.passages, ...element.passages]),
        zone: known.zone || element.zone,
      });
    }
    const isFree = ({ id }: Element): boolean => !this.element(id);
    const [old] = namesOf(element).flatMap((name) => this.#earlier.elements.find(name, isFree) ?? []);
    const added = { ...element, id: old?.id ?? this.#newId("E") };
    this.keep({ elements: [added] });
    return added;
  }

  addFlow(flow: New<Flow>): void {
    const flowKey = KEYS.flows;
    if (this.#keys.has(flowKey(flow))) return;
    const alike = this.#earlier.flowsByEnds.get(endsOf(flow)) ?? [];
    const same = alike.find((old) => flowKey(old) === flowKey(flow));
    // A model words a label anew each time, so the only flow that there was between two elements is taken to be this one.
    const id = same?.id ?? (unique(alike.map((old) => old.id)).length === 1 ? alike[0]?.id : undefined);
    const holder = id && this.model.flows.find((other) => other.id === id);
    if (holder && same && alike.some((old) => flowKey(old) === flowKey(holder))) return;
    // The other flow had only been taken for it.
    if (holder && same) holder.id = this.#newId("F");
    this.keep({ flows: [{ ...flow, id: id && (same || !holder) ? id : this.#newId("F") }] });
  }

  addThreat(threat: New<Threat>): void {
    this.#add("threats", "T", threat);
  }

  addQuestion(text: string): void {
    this.#add("questions", "Q", { text });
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

  #add<List extends "threats" | "questions">(list: List, letter: string, part: New<Keyed[List][number]>): void {
    const key = KEYS[list](part);
    const id = this.#earlier.ids.get(key);
    if (this.#keys.has(key) || (id && this.model[list].some((other) => other.id === id))) return;
    this.keep({ [list]: [{ ...part, id: id ?? this.#newId(letter) }] });
  }

  #newId(letter: string): string {
    const number = (this.#lastNumbers.get(letter) ?? 0) + 1;
    this.#lastNumbers.set(letter, number);
    return `${letter}${number}`;
  }
}
