import type { Priority } from "./candidate.js";

export const ELEMENT_KINDS = ["role", "outside party", "application", "device", "data store", "link", "place"] as const;

export type ElementKind = (typeof ELEMENT_KINDS)[number];

/** A part of the system, or someone who deals with it. */
export interface Element {
  /** Such as E4. It outlives a renaming, and is never reused. */
  id: string;
  name: string;
  otherNames: string[];
  kind: ElementKind;
  /** The name of its trust zone. Empty when it is not known. */
  zone: string;
  /** The ids of the passages that describe it. */
  passages: string[];
}

/** Data that goes from one element to another, both by id. */
export interface Flow {
  id: string;
  from: string;
  to: string;
  /** What is carried, and how. */
  label: string;
  passages: string[];
}

export interface Threat {
  /** Such as T2. */
  id: string;
  title: string;
  attacker: string;
  entryPoint: string;
  consequence: string;
  /** By id. */
  elements: string[];
  severity: Priority;
}

/** A fact that the description lacks, and that would change a requirement. */
export interface OpenQuestion {
  /** Such as Q1. */
  id: string;
  text: string;
  answer?: string;
}

/** What the analyst tells the models about scope or focus. */
export interface ScopeNote {
  /** Such as N1. */
  id: string;
  text: string;
  by: string;
  at: string;
}

export interface SystemModel {
  elements: Element[];
  flows: Flow[];
  threats: Threat[];
  questions: OpenQuestion[];
}

/** What a diagram or threat-model file holds. Its ids are the file's own, and mean nothing outside it. */
export interface Drawing extends Omit<SystemModel, "questions"> {
  file: string;
}

/** Names match whatever their letter case and spacing. */
export const nameKey = (name: string): string => name.normalize("NFC").toLowerCase().replace(/\s+/g, " ").trim();

type Named = Pick<Element, "id" | "name" | "otherNames">;

/** An element by its id, its name or one of its other names. */
export function elementNamed<Member extends Named>(elements: Member[], given: string): Member | undefined {
  const key = nameKey(given);
  return (
    elements.find(({ id, name }) => nameKey(id) === key || nameKey(name) === key) ??
    elements.find(({ otherNames }) => otherNames.some((name) => nameKey(name) === key))
  );
}

export const namesOf = ({ name, otherNames }: Pick<Element, "name" | "otherNames">): string[] => [name, ...otherNames];

/** For looking up many names, where `elementNamed` would read the whole list for each. */
export class ElementIndex<Member extends Named = Element> {
  readonly #order = new Map<Member, number>();
  readonly #byKey = new Map<string, Set<Member>>();

  constructor(elements: Member[] = []) {
    for (const element of elements) this.add(element);
  }

  /** Call it again when the element's names have changed. */
  add(element: Member): void {
    if (!this.#order.has(element)) this.#order.set(element, this.#order.size);
    for (const key of [element.id, ...namesOf(element)].map(nameKey))
      this.#byKey.set(key, (this.#byKey.get(key) ?? new Set<Member>()).add(element));
  }

  /** As `elementNamed`, among those that pass the test. */
  find(given: string, isEligible: (element: Member) => boolean = () => true): Member | undefined {
    const place = (element: Member): number => this.#order.get(element) ?? 0;
    const matches = [...(this.#byKey.get(nameKey(given)) ?? [])].sort((a, b) => place(a) - place(b));
    return elementNamed(matches.filter(isEligible), given);
  }
}

/** A threat by its id or its title. */
export const threatNamed = (threats: Threat[], given: string): Threat | undefined =>
  threats.find(({ id, title }) => [id, title].map(nameKey).includes(nameKey(given)));

/** Looks up what people call an element or threat. What the model no longer has goes by its id. */
export function namesIn({ elements, threats }: SystemModel): (id: string) => string {
  const names = new Map([
    ...elements.map(({ id, name }) => [id, name] as const),
    ...threats.map(({ id, title }) => [id, title] as const),
  ]);
  return (id) => names.get(id) ?? id;
}

/** One element, and those that it shares a flow with. */
export function neighbourhood<Member extends Element>(
  { elements, flows }: { elements: Member[]; flows: Flow[] },
  element: string,
): { elements: Member[]; flows: Flow[] } {
  const own = flows.filter(({ from, to }) => from === element || to === element);
  const ids = new Set([element, ...own.flatMap(({ from, to }) => [from, to])]);
  return { elements: elements.filter(({ id }) => ids.has(id)), flows: own };
}

export const EMPTY_SYSTEM_MODEL: SystemModel = { elements: [], flows: [], threats: [], questions: [] };
