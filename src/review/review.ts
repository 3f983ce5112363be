import type { Proposal } from "../domain/candidate.js";
import { unique } from "../domain/collections.js";
import type { Alias } from "../domain/records.js";
import { type Candidate, undecided } from "./candidate.js";
import { type Decision, kindOf } from "./decision.js";
import { candidateId, canonicalId, idPrefix, numberOfId, prefixOfId, requirementId } from "./ids.js";

export const isReversal = <Entry extends { kind: string }>(
  entry: Entry,
): entry is Extract<Entry, { kind: "undo" | "redo" }> => entry.kind === "undo" || entry.kind === "redo";

/**
 * The mergers' proposals with the log of decisions replayed over them. Nothing here is stored: an undo replays the log
 * without the decision, and so restores exactly what was there.
 */
export class Review {
  readonly proposals: Proposal[];
  readonly candidates = new Map<string, Candidate>();
  /** Ids that were merged away, and where each leads. */
  readonly aliases = new Map<string, string>();

  readonly log: Decision[] = [];
  /** Every decision on each subject, undone or not, oldest first. A merger never regroups a candidate that has one. */
  readonly history = new Map<string, Decision[]>();
  readonly batches = new Map<string, Decision[]>();

  readonly #mergedAway: Alias[];
  readonly #numbered = new Map<number | undefined, Decision>();
  readonly #undone = new Set<number>();
  readonly #states = new Map<() => unknown, unknown>();
  readonly #lastNumbers = new Map<string, number>();
  /** Each requirement id ever given, with its key and the candidate that first had it. */
  readonly #requirements = new Map<string, { key: string; candidate: string }>();
  readonly #requirementOf = new Map<string, string>();

  constructor({ proposals, aliases, decisions }: { proposals: Proposal[]; aliases: Alias[]; decisions: Decision[] }) {
    this.proposals = proposals;
    this.#mergedAway = aliases;
    this.#load(decisions);
  }

  /** The number of the last decision. */
  get revision(): number {
    return this.log.at(-1)?.number ?? 0;
  }

  /**
   * Takes in new decisions, which have been checked against this review. With `moreReversals`, the candidates are out
   * of date until the next undo or redo is appended.
   */
  append(decisions: Decision[], { moreReversals = false } = {}): void {
    for (const decision of decisions) this.#index(decision);
    if (moreReversals) return;
    if (decisions.some(isReversal)) this.#replay();
    else for (const decision of decisions) kindOf(decision).apply(this, decision);
  }

  /** Forgets all but the first `length` decisions. */
  truncate(length: number): void {
    if (length < this.log.length) this.#load(this.log.slice(0, length));
  }

  copy(): Review {
    return new Review({ proposals: this.proposals, aliases: this.#mergedAway, decisions: this.log });
  }

  /** What a family of decisions keeps besides candidates. `initial` names it, and makes it afresh for each replay. */
  stateOf<Value>(initial: () => Value): Value {
    return (this.#states.get(initial) ?? this.#states.set(initial, initial()).get(initial)) as Value;
  }

  /** The candidate that a candidate's or a requirement's id leads to now. */
  find(id: string): Candidate | undefined {
    let current: string | undefined = this.#requirements.get(canonicalId(id))?.candidate ?? id;
    while (current !== undefined && !this.candidates.has(current)) current = this.aliases.get(current);
    return this.candidates.get(current ?? "");
  }

  numbered(number: number | undefined): Decision | undefined {
    return this.#numbered.get(number);
  }

  /** Oldest first. */
  decisionsOn(subjects: string[]): Decision[] {
    return unique(subjects.flatMap((subject) => this.history.get(subject) ?? [])).sort((a, b) => a.number - b.number);
  }

  /** Whether a decision is in force, and not undone. */
  readonly stands = (decision: Decision): boolean => !isReversal(decision) && !this.#undone.has(decision.number);

  /** An id that no candidate has ever had. */
  newId(control: string): string {
    const id = candidateId(control, (this.#lastNumbers.get(idPrefix(control)) ?? 0) + 1);
    this.#reserve(id);
    return id;
  }

  /** The id and key that a candidate had as a requirement, even if that was undone; otherwise ones never used. */
  requirementFor(id: string): { requirement: string; requirementKey: string } {
    const had = this.candidates.get(id)?.requirement ?? this.#requirementOf.get(id);
    const requirement = had ?? requirementId(this.#requirements.size + 1);
    return { requirement, requirementKey: this.#requirements.get(requirement)?.key ?? crypto.randomUUID() };
  }

  #reserve(id: string): void {
    const prefix = prefixOfId(id);
    if (numberOfId(id) > (this.#lastNumbers.get(prefix) ?? 0)) this.#lastNumbers.set(prefix, numberOfId(id));
  }

  #load(decisions: Decision[]): void {
    this.log.length = 0;
    const indexes = [this.history, this.batches, this.#numbered, this.#undone, this.#lastNumbers];
    for (const index of [...indexes, this.#requirements, this.#requirementOf]) index.clear();
    for (const { id } of [...this.proposals, ...this.#mergedAway]) this.#reserve(id);
    for (const decision of decisions) this.#index(decision);
    this.#replay();
  }

  #index(decision: Decision): void {
    this.log.push(decision);
    this.#numbered.set(decision.number, decision);
    addTo(this.batches, decision.batch, decision);
    for (const subject of decision.subjects) {
      addTo(this.history, subject, decision);
      this.#reserve(subject);
    }
    if (decision.kind === "undo") this.#undone.add(decision.decision);
    if (decision.kind === "redo") this.#undone.delete(decision.decision);
    if ("requirementKey" in decision && !this.#requirements.has(decision.requirement)) {
      this.#requirements.set(decision.requirement, { key: decision.requirementKey, candidate: decision.candidate });
      this.#requirementOf.set(decision.candidate, decision.requirement);
    }
  }

  #replay(): void {
    for (const map of [this.candidates, this.aliases, this.#states]) map.clear();
    for (const proposal of this.proposals) this.candidates.set(proposal.id, undecided(proposal));
    for (const { id, target } of this.#mergedAway) this.aliases.set(id, target);
    for (const decision of this.log) if (this.stands(decision)) kindOf(decision).apply(this, decision);
  }
}

function addTo(index: Map<string, Decision[]>, key: string, decision: Decision): void {
  const decisions = index.get(key);
  if (decisions) decisions.push(decision);
  else index.set(key, [decision]);
}
