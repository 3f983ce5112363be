import { unique } from "../../domain/collections.js";
import {
  type Drawing,
  type Element,
  elementNamed,
  type Flow,
  nameKey,
  type SystemModel,
  type Threat,
} from "../../domain/system-model.js";
import { textKey } from "../../text/same-text.js";

type New<Part> = Omit<Part, "id">;

/** What tells one part from another when the model is made again. */
const flowKey = ({ from, to, label }: New<Flow>): string => `${from} ${to} ${textKey(label)}`;
const namesOf = ({ name, otherNames }: New<Element>): string[] => [name, ...otherNames];

/**
 * Puts a system model together from drawings and from models' replies. A part that an earlier model had keeps its id,
 * so that the analyst's corrections and the requirements' links outlive a redraft.
 */
export class SystemModelBuilder {
  readonly model: SystemModel = { elements: [], flows: [], threats: [], questions: [] };
  readonly #earlier: SystemModel;
  readonly #lastNumbers = new Map<string, number>();

  /** `earlier` holds every part that ever had an id. */
  constructor(earlier: SystemModel) {
    this.#earlier = earlier;
    for (const { id } of Object.values(earlier).flat()) {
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
    this.#add("flows", "F", flow, flowKey);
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

  #add<List extends "flows" | "threats" | "questions">(
    list: List,
    letter: string,
    part: New<SystemModel[List][number]>,
    keyOf: (part: New<SystemModel[List][number]>) => string,
  ): void {
    type Part = SystemModel[List][number];
    const isSame = (other: Part): boolean => keyOf(other) === keyOf(part);
    const parts: Part[] = this.model[list];
    if (parts.some(isSame)) return;
    parts.push({ ...part, id: (this.#earlier[list] as Part[]).find(isSame)?.id ?? this.#newId(letter) } as Part);
  }

  #newId(letter: string): string {
    const number = (this.#lastNumbers.get(letter) ?? 0) + 1;
    this.#lastNumbers.set(letter, number);
    return `${letter}${number}`;
  }
}
