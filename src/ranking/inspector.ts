import type { Flag } from "../domain/candidate.js";
import { lotOf } from "../fusion/order.js";
import { cachedForAll } from "../review/cached.js";
import { type Candidate, isUnread } from "../review/candidate.js";
import { openFindings, raisesDoubt } from "../review/findings.js";
import { membersOf, type State } from "../review/state.js";
import { Columns } from "./columns.js";
import { evidenceOf } from "./evidence.js";
import { type Checker, createChecker } from "./flags.js";
import { type QueueItem, unrankedItem } from "./queue-item.js";
import { remapper } from "./remap.js";
import { type ClosestMatch, NOT_COMPARED, NOT_INDEXED, Resemblances } from "./resemblances.js";
import { type Ballot, labelOf, pollOf } from "./votes.js";

/** All that the ranking needs of a candidate, and that no decision on another can change. */
export interface Profile {
  candidate: Candidate;
  item: QueueItem;
  ballot: Ballot;
  label: number;
  evidence: number;
  /** Orders it among candidates of equal score. */
  lot: number;
  neighbour: string | undefined;
}

/** A variant is known to differ from its accepted parent, and is at the tail already. */
const isCompared = (candidate: Candidate): boolean => isUnread(candidate) && !candidate.spunOff;

function indexWordings({ review }: State) {
  const textOf = ({ text }: { text: string }): string => text;
  const resemblances = new Resemblances(
    review.proposals.map(textOf),
    [...review.candidates.values()].filter(isCompared).map(textOf),
  );
  const indexesOf = remapper(({ candidate }: Profile) =>
    isCompared(candidate) ? resemblances.indexOf(candidate.text) : NOT_COMPARED,
  );
  return { resemblances, indexesOf };
}

/** Keeps what is slow to find and seldom changes from one ranking to the next. */
export class Inspector {
  readonly columns = new Columns();
  readonly #state: State;
  #check?: Checker;
  readonly #flags = new Map<string, { text: string; members: number; flags: Flag[] }>();
  #wordings?: ReturnType<typeof indexWordings>;
  readonly #accepted = remapper(({ candidate }: Profile) => (candidate.status === "accepted" ? candidate : undefined));

  readonly #profiles = cachedForAll((state: State, candidate: Candidate): Profile => {
    const [ballot, flags] = [pollOf(state).ballotOf(candidate), this.#flagsOf(candidate)];
    const neighbour = state.review.find(candidate.neighbour ?? "")?.id;
    return {
      candidate,
      item: unrankedItem(state, candidate, { ballot, flags, neighbour }),
      ballot,
      label: labelOf(candidate),
      evidence: evidenceOf({ verdicts: candidate.verdicts, flags }),
      lot: lotOf(candidate.proposedText + candidate.control),
      neighbour,
    };
  });

  constructor(state: State) {
    this.#state = state;
  }

  /** In the order that the candidates were made. */
  profiles(): Profile[] {
    return this.#profiles(this.#state);
  }

  /** For each unread candidate, the requirement that it resembles most, if any. */
  matchesOf(profiles: Profile[]): (ClosestMatch | undefined)[] {
    const accepted = this.#accepted(profiles).filter((candidate) => candidate !== undefined);
    if (accepted.length === 0) return [];
    if (!this.#wordings || this.#wordings.indexesOf(profiles).includes(NOT_INDEXED))
      this.#wordings = indexWordings(this.#state);
    return this.#wordings.resemblances.closest(this.#wordings.indexesOf(profiles), accepted);
  }

  #flagsOf(candidate: Candidate): Flag[] {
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
}
