import type { Proposal } from "../../domain/candidate.js";
import type { Control } from "../../domain/catalog.js";
import { byId } from "../../domain/collections.js";
import { candidateKey } from "../../domain/keys.js";
import { divide, place, type Slice, unplaced } from "../../merging/placement.js";
import type { Group, MergerKind, MergeTask } from "../../merging/task.js";
import { mergeByText } from "../../merging/text-merger.js";
import type { Decision } from "../../review/decision.js";
import { idPrefix, prefixOfId } from "../../review/ids.js";
import { Review } from "../../review/review.js";
import type { Store } from "../../store/store.js";

/** Reads and rewrites one control's candidates at a time, so that the cost does not grow with the project. */
export class Regrouper {
  readonly #store: Store;
  readonly #decisions = new Map<string, Decision[]>();
  #seen = 0;

  constructor(store: Store) {
    this.#store = store;
  }

  slice(control: string): Slice {
    const store = this.#store;
    const proposals = store.proposals.of(control);
    return {
      control,
      edition: store.editions.get(control)?.number ?? 1,
      statements: byId(store.statements.of(control)),
      proposals: byId(proposals),
      review: new Review({ proposals, aliases: store.aliases.of(control), decisions: this.#decisionsOn(control) }),
    };
  }

  task(control: Control, slice: Slice, merger: MergerKind): MergeTask {
    const { statements, settled } = divide(slice, merger);
    return { controls: [control], statements, settled };
  }

  /** Stores a merger's groups against the control as it is now, which decisions may have changed meanwhile. */
  commit(control: string, groups: Group[], merger: MergerKind): void {
    this.#save(this.slice(control), groups, merger);
  }

  /** Whether any of the control's statements is in no candidate yet. */
  hasUnplaced({ id }: Control): boolean {
    const { statements, proposals } = this.#store;
    return unplaced(byId(statements.of(id)), proposals.of(id)).length > 0;
  }

  byText(control: Control): void {
    const slice = this.slice(control.id);
    this.#save(slice, mergeByText(this.task(control, slice, "text")), "text");
  }

  #save(slice: Slice, groups: Group[], merger: MergerKind): void {
    const { written, dropped, aliases } = place(slice, groups, merger);
    this.#store.proposals.remove(dropped);
    const keyOf = (proposal: Proposal): string =>
      this.#store.proposals.get(proposal.id)?.key ?? candidateKey(this.#store.key, proposal);
    this.#store.proposals.put(written.map((proposal) => ({ ...proposal, key: keyOf(proposal) })));
    this.#store.aliases.put(aliases);
  }

  #decisionsOn(control: string): Decision[] {
    for (const decision of this.#store.decisions.since(this.#seen)) {
      this.#seen = decision.number;
      for (const id of new Set(decision.subjects.map(prefixOfId))) {
        const decisions = this.#decisions.get(id) ?? [];
        decisions.push(decision);
        this.#decisions.set(id, decisions);
      }
    }
    return this.#decisions.get(idPrefix(control)) ?? [];
  }
}
