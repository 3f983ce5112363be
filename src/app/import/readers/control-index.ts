import { type Control, numberedControlId } from "../../../domain/catalog.js";
import { groupBy, unique } from "../../../domain/collections.js";
import { contentWords } from "../../../text/words.js";

/** Finds the project's controls by id or by text, and gives new ones ids that clash with none. */
export class ControlIndex {
  readonly added: Control[] = [];
  readonly #known: Control[];
  readonly #byId = new Map<string, Control>();
  readonly #byText = new Map<string, Control>();
  readonly #byTitle: Map<string | undefined, Control[]>;
  #byWord: Map<string, { index: number; size: number }[]> | undefined;
  #number = 0;

  constructor(known: Control[]) {
    this.#known = known;
    this.#byTitle = groupBy(known, ({ title }) => title?.toLowerCase());
    for (const control of known) this.#index(control);
  }

  byId(id: string): Control | undefined {
    return this.#byId.get(id.toLowerCase());
  }

  /** Whatever its letter case, punctuation and placeholder marks. */
  byText(text: string): Control | undefined {
    return this.#byText.get(wordsKey(text));
  }

  /** The known control with this title, unless several have it. */
  byTitle(text: string): Control | undefined {
    const titled = this.#byTitle.get(text.toLowerCase()) ?? [];
    return titled.length === 1 ? titled[0] : undefined;
  }

  /** The one known control whose content words are most like the text's, if their cosine is at least `least`. */
  closest(text: string, least: number): Control | undefined {
    this.#byWord ??= groupBy(
      this.#known.flatMap((control, index) =>
        unique(contentWords(control.text)).map((word, _, { length: size }) => ({ word, index, size })),
      ),
      ({ word }) => word,
    );
    const words = unique(contentWords(text));
    const shared = new Uint32Array(this.#known.length);
    let best: { score: number; index?: number } = { score: least - Number.EPSILON };
    for (const word of words) {
      for (const { index, size } of this.#byWord.get(word) ?? []) {
        shared[index] = (shared[index] ?? 0) + 1;
        // A control's score only rises, so no control ties with itself.
        const score = shared[index] / Math.sqrt(words.length * size);
        if (score >= best.score) best = score > best.score ? { score, index } : { score };
      }
    }
    return best.index === undefined ? undefined : this.#known[best.index];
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
    if (control.text && !this.byText(control.text)) this.#byText.set(wordsKey(control.text), control);
  }
}

const wordsKey = (text: string): string =>
  text
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim();
