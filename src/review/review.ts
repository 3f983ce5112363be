import type { Parameters } from "../domain/blanks.js";
import type { Proposal } from "../domain/candidate.js";
import type { ActOf, Decision, Signature } from "../domain/decision.js";
import type { Alias } from "../domain/records.js";
import { type Candidate, undecided } from "./candidate.js";
import { applyDecision } from "./effects.js";
import { candidateId, controlOfId, numberOfId, requirementId } from "./ids.js";

/** The analyst's word on whether a control applies. */
export type Ruling = (ActOf<"not-applicable"> | ActOf<"applicable">) & Signature;

/**
 * The mergers' proposals with the log of decisions replayed over them. Nothing here is stored: an undo replays the log
 * without the decision, and so restores exactly what was there.
 */
export class Review {
  readonly candidates = new Map<string, Candidate>();
  /** Ids that were merged away, and where each leads. */
  readonly aliases = new Map<string, string>();
  readonly rulings = new Map<string, Ruling>();
  /** The blanks that were filled during review. */
  parameters: Parameters = {};

  readonly log: Decision[] = [];
  readonly undone = new Set<number>();
  /** Every decision on each subject, undone or not, oldest first. A merger never regroups a candidate that has one. */
  readonly history = new Map<string, Decision[]>();
  readonly batches = new Map<string, Decision[]>();

  readonly #proposals: Proposal[];
  readonly #mergedAway: Alias[];
  readonly #lastNumbers = new Map<string, number>();
  /** Each requirement id ever given, and the candidate that first had it. */
  readonly #requirements = new Map<string, string>();
  readonly #requirementOf = new Map<string, string>();

  constructor({ proposals, aliases, decisions }: { proposals: Proposal[]; aliases: Alias[]; decisions: Decision[] }) {
    this.#proposals = proposals;
    this.#mergedAway = aliases;
    for (const { id } of [...proposals, ...aliases]) this.#reserve(id);
    for (const decision of decisions) this.#index(decision);
    this.#replay();
  }

  /** The number of the last decision. */
  get revision(): number {
    return this.log.at(-1)?.number ?? 0;
  }

  /** Takes in new decisions, which have been checked against this review. */
  append(decisions: Decision[]): void {
    for (const decision of decisions) this.#index(decision);
    if (decisions.some(({ kind }) => kind === "undo")) this.#replay();
    else for (const decision of decisions) applyDecision(this, decision);
  }

  /** The candidate that a candidate's or a requirement's id leads to now. */
  find(id: string): Candidate | undefined {
    let current: string | undefined = this.#requirements.get(id.toUpperCase()) ?? id;
    while (current !== undefined && !this.candidates.has(current)) current = this.aliases.get(current);
    return this.candidates.get(current ?? "");
  }

  /** Whether a decision still has its effect. */
  readonly stands = ({ kind, number }: Decision): boolean => kind !== "undo" && !this.undone.has(number);

  /** An id that no candidate has ever had. */
  newId(control: string): string {
    const id = candidateId(control, (this.#lastNumbers.get(control) ?? 0) + 1);
    this.#reserve(id);
    return id;
  }

  /** The id that a candidate had as a requirement, even if that was undone; otherwise one that was never used. */
  requirementFor(id: string): string {
    const had = this.candidates.get(id)?.requirement ?? this.#requirementOf.get(id);
    return had ?? requirementId(this.#requirements.size + 1);
  }

  #reserve(id: string): void {
    const control = controlOfId(id);
    if (numberOfId(id) > (this.#lastNumbers.get(control) ?? 0)) this.#lastNumbers.set(control, numberOfId(id));
  }

  #index(decision: Decision): void {
    this.log.push(decision);
    addTo(this.batches, decision.batch, decision);
    for (const subject of decision.subjects) {
      addTo(this.history, subject, decision);
      this.#reserve(subject);
    }
    if (decision.kind === "undo") this.undone.add(decision.decision);
    if ("requirement" in decision && !this.#requirements.has(decision.requirement)) {
      this.#requirements.set(decision.requirement, decision.candidate);
      this.#requirementOf.set(decision.candidate, decision.requirement);
    }
  }

  #replay(): void {
    for (const map of [this.candidates, this.aliases, this.rulings]) map.clear();
    this.parameters = {};
    for (const proposal of this.#proposals) this.candidates.set(proposal.id, undecided(proposal));
    for (const { id, target } of this.#mergedAway) this.aliases.set(id, target);
    for (const decision of this.log) if (this.stands(decision)) applyDecision(this, decision);
  }
}

function addTo(index: Map<string, Decision[]>, key: string, decision: Decision): void {
  const decisions = index.get(key);
  if (decisions) decisions.push(decision);
  else index.set(key, [decision]);
}
