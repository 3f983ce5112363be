import type { Flag } from "../domain/candidate.js";
import { type Candidate, isUnread } from "../review/candidate.js";
import { openFindings, raisesDoubt } from "../review/findings.js";
import { membersOf, type State } from "../review/state.js";
import { indexWordings, type Resemblance, type WordingIndex } from "../text/resemblance.js";
import { type Checker, createChecker } from "./flags.js";

interface ClosestMatch {
  original: Candidate;
  similarity: number;
  mayDiffer: boolean;
}

/** Its words are compared once it proves to be the closest, since most matches never are. */
type Match = Resemblance & { mayDiffer?: boolean };

/** Flags and resemblances. They are slow to find and seldom change, so they are kept from one ranking to the next. */
export class Inspector {
  readonly #state: State;
  #check?: Checker;
  readonly #flags = new Map<string, { text: string; members: number; flags: Flag[] }>();
  #wordings?: { texts: string[]; known: Set<string>; index: WordingIndex; matches: Map<string, Match[]> };

  constructor(state: State) {
    this.#state = state;
  }

  flagsOf(candidate: Candidate): Flag[] {
    const doubts = openFindings(this.#state, candidate).filter(raisesDoubt);
    const flags = this.#checked(candidate);
    if (doubts.length === 0) return flags;
    return [
      ...doubts.map(({ contradiction, reason }): Flag => ({ kind: "overtaken", detail: contradiction ?? reason })),
      ...flags,
    ];
  }

  /** Of the models' wording: what people wrote is not checked for inventions. */
  #checked(candidate: Candidate): Flag[] {
    const { id, proposedText: text, statements, lead } = candidate;
    if (lead === null) return candidate.flags ?? [];
    const known = this.#flags.get(id);
    if (known?.text === text && known.members === statements.length) return known.flags;
    const { versions, parameters } = this.#state;
    this.#check ??= createChecker({ passages: versions.current?.passages ?? [], parameters });
    const members = membersOf(this.#state, candidate);
    const control = this.#state.controls.get(candidate.control) ?? { id: "", text: "" };
    const flags = [...(candidate.flags ?? []), ...this.#check({ text, control, statements: members })];
    this.#flags.set(id, { text, members: statements.length, flags });
    return flags;
  }

  /** For each unread wording that resembles an accepted one, the candidate that it resembles most. */
  resemblances(candidates: Candidate[]): Map<string, ClosestMatch> {
    const accepted = candidates.filter(({ status }) => status === "accepted");
    if (accepted.length === 0) return new Map();

    const { texts, index, matches } = this.#indexOf(candidates);
    const best = new Map<number, { original: Candidate; match: Match }>();
    for (const original of accepted) {
      const alike = matches.get(original.text) ?? index.resembling(original.text);
      matches.set(original.text, alike);
      for (const match of alike) {
        if (match.similarity > (best.get(match.index)?.match.similarity ?? -Infinity))
          best.set(match.index, { original, match });
      }
    }
    return new Map(
      Array.from(best.values(), ({ original, match }) => {
        const text = texts[match.index] ?? "";
        match.mayDiffer ??= index.mayDiffer(original.text, text);
        return [text, { original, similarity: match.similarity, mayDiffer: match.mayDiffer }];
      }),
    );
  }

  /** Variants are left out: they are known to differ from their accepted parent, and are at the tail already. */
  #indexOf(candidates: Candidate[]) {
    const main = candidates.filter(({ spunOff }) => !spunOff);
    const known = this.#wordings?.known;
    if (!this.#wordings || main.some((candidate) => isUnread(candidate) && !known?.has(candidate.text))) {
      const texts = [...new Set(main.map(({ text }) => text))];
      this.#wordings = { texts, known: new Set(texts), index: indexWordings(texts), matches: new Map() };
    }
    return this.#wordings;
  }
}
