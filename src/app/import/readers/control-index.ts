import { type Control, numberedControlId } from "../../../domain/catalog.js";
import { contentWords } from "../../../text/words.js";

/** Finds the project's controls by id or by text, and gives new ones ids that clash with none. */
export class ControlIndex {
  readonly added: Control[] = [];
  readonly #known: Control[];
  readonly #byId = new Map<string, Control>();
  readonly #byText = new Map<string, Control>();
  #words: Set<string>[] | undefined;
  #number = 0;

  constructor(known: Control[]) {
    this.#known = known;
    for (const control of known) this.#index(control);
  }

  byId(id: string): Control | undefined {
    return this.#byId.get(id.toLowerCase());
  }

  /** Whatever its letter case, punctuation and placeholder marks. */
  byText(text: string): Control | undefined {
    return this.#byText.get(textKey(text));
  }

  /** The known control with this title, unless several have it. */
  byTitle(text: string): Control | undefined {
    const titled = this.#known.filter(({ title }) => title?.toLowerCase() === text.toLowerCase());
    return titled.length === 1 ? titled[0] : undefined;
  }

  /** The one known control whose content words are most like the text's, if their cosine is at least `least`. */
  closest(text: string, least: number): Control | undefined {
    this.#words ??= this.#known.map((control) => new Set(contentWords(control.text)));
    const words = [...new Set(contentWords(text))];
    const scores = this.#words.map(
      (other) => words.filter((word) => other.has(word)).length / Math.sqrt(words.length * other.size || 1),
    );
    const best = scores.reduce((a, b) => Math.max(a, b), least);
    return scores.indexOf(best) === scores.lastIndexOf(best) ? this.#known[scores.indexOf(best)] : undefined;
  }

  add(text: string, id = this.#freeId()): Control {
    return this.define({ id, text });
  }

  define(control: Control): Control {
    this.added.push(control);
    this.#index(control);
    return control;
  }

  #freeId(): string {
    do this.#number++;
    while (this.byId(numberedControlId(this.#number)));
    return numberedControlId(this.#number);
  }

  #index(control: Control): void {
    for (const alias of [control.publishedId, control.sourceId])
      if (alias && !this.byId(alias)) this.#byId.set(alias.toLowerCase(), control);
    this.#byId.set(control.id.toLowerCase(), control);
    if (control.text && !this.byText(control.text)) this.#byText.set(textKey(control.text), control);
  }
}

const textKey = (text: string): string =>
  text
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim();
