import { byId } from "../domain/collections.js";
import type { Passage } from "../domain/description.js";
import type { FormerPassage, StoredDescription } from "../domain/records.js";
import { relevanceTo } from "../text/search.js";
import { compareVersions, missingFrom, passageFingerprint, type Revision } from "./changes.js";

export const everyPassage = ({ passages, former = [] }: StoredDescription): Passage[] => [
  ...former.map(({ passage }) => passage),
  ...passages,
];

/** The description as it is now, and as it was. Earlier versions are loaded only if something still cites them. */
export class Versions {
  readonly current: StoredDescription | undefined;
  readonly #passages: Map<string, Passage>;
  readonly #former: Map<string, FormerPassage>;
  readonly #load: () => StoredDescription[];
  readonly #revisions = new Map<string, Revision | undefined>();
  #fingerprints?: Map<string, Passage>;
  #relevance?: (query: string) => number[];
  #earlier?: { descriptions: StoredDescription[]; homes: Map<string, { passage: Passage; version: string }> };

  constructor(current: StoredDescription | undefined, load: () => StoredDescription[]) {
    this.current = current;
    this.#passages = byId(current?.passages ?? []);
    this.#former = new Map(current?.former?.map((one) => [one.passage.id, one]));
    this.#load = load;
  }

  has(passage: string): boolean {
    return this.#passages.has(passage) || this.#former.has(passage);
  }

  /** Whether the description still has this text under the same file and heading, whitespace aside. */
  holds(passage: Passage): boolean {
    return this.#same(passage) !== undefined;
  }

  /** A passage of any version. */
  passage(id: string): Passage | undefined {
    return this.#passages.get(id) ?? this.#former.get(id)?.passage ?? this.#all().homes.get(id)?.passage;
  }

  /** The passage itself if it is still there, else the one that took its place, if any did. */
  successor(id: string): Passage | undefined {
    if (this.#passages.has(id)) return this.#passages.get(id);
    const former = this.#former.get(id);
    if (former) return this.#passages.get(former.successor ?? "") ?? former.passage;
    const home = this.#all().homes.get(id);
    return home && (this.#same(home.passage) ?? this.since(home.version)?.successors.get(id) ?? undefined);
  }

  /** The current passages that have most in common with a text, the likeliest first. */
  nearest(text: string, count: number): Passage[] {
    const passages = this.current?.passages ?? [];
    this.#relevance ??= relevanceTo(passages.map((passage) => `${passage.heading} ${passage.text}`));
    const scored = this.#relevance(text).map((score, index) => ({ score, index }));
    const best = scored.filter(({ score }) => score > 0).sort((a, b) => b.score - a.score);
    return best.slice(0, count).flatMap(({ index }) => passages[index] ?? []);
  }

  passagesOf(version: string): Passage[] {
    return this.#all().descriptions.find((description) => description.version === version)?.passages ?? [];
  }

  /** What has changed since a version. Undefined if only whitespace has, or there was none. */
  since(version: string | null | undefined): Revision | undefined {
    if (!version || !this.current || version === this.current.version) return undefined;
    if (!this.#revisions.has(version))
      this.#revisions.set(version, compareVersions(this.passagesOf(version), this.current.passages));
    return this.#revisions.get(version);
  }

  /** Whether the change between two versions has been taken back, whatever else has changed since. */
  isReverted(from: string, to: string): boolean {
    if (to === this.current?.version) return false;
    const [before, after] = [this.passagesOf(from), this.passagesOf(to)];
    const [removed, added] = [missingFrom(after, before), missingFrom(before, after)];
    if (removed.length + added.length === 0) return !this.since(from);
    // What it added may live on in other words.
    const survivors = added.flatMap(({ id }) => this.successor(id) ?? []);
    return removed.every((passage) => this.holds(passage)) && missingFrom(before, survivors).length === 0;
  }

  #same(passage: Passage): Passage | undefined {
    this.#fingerprints ??= new Map(
      (this.current ? everyPassage(this.current) : []).map((each) => [passageFingerprint(each), each]),
    );
    return this.#fingerprints.get(passageFingerprint(passage));
  }

  #all() {
    if (!this.#earlier) {
      const descriptions = this.#load();
      const homes = descriptions.flatMap((description) =>
        everyPassage(description).map((passage) => [passage.id, { passage, version: description.version }] as const),
      );
      this.#earlier = { descriptions, homes: new Map(homes) };
    }
    return this.#earlier;
  }
}
