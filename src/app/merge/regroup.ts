import { byId } from "../../domain/collections.js";
import { candidateKey } from "../../domain/keys.js";
import { divide, place, type Slice, type Unkeyed, unplaced } from "../../merging/placement.js";
import type { Group, MergerKind, MergeTask } from "../../merging/task.js";
import { mergeByText } from "../../merging/text-merger.js";
import type { Decision } from "../../review/decision.js";
import { idPrefix, prefixOfId } from "../../review/ids.js";
import { Review } from "../../review/review.js";
import type { Store } from "../../store/store.js";
import { ALL_CONTROLS, isCurrentIn, mergesAcrossControls, within } from "./scope.js";

/** Reads and rewrites one control's candidates at a time where it can, so that the cost does not grow with the project. */
export class Regrouper {
  readonly #store: Store;
  readonly #decisions = new Map<string, Decision[]>();
  #seen = 0;

  constructor(store: Store) {
    this.#store = store;
  }

  slice(control: string): Slice {
    const store = this.#store;
    const acrossControls = control === ALL_CONTROLS.id;
    const proposals = within(store.proposals, control);
    const decisions = acrossControls ? store.decisions.since(0) : this.#decisionsOn(control);
    return {
      acrossControls,
      isCurrent: isCurrentIn(store),
      statements: byId(within(store.statements, control)),
      proposals: byId(proposals),
      review: new Review({ proposals, aliases: within(store.aliases, control), decisions }),
    };
  }

  task(control: string, merger: MergerKind): MergeTask {
    const { statements, settled } = divide(this.slice(control), merger);
    const controls = this.#store.controls;
    return {
      controls: control === ALL_CONTROLS.id ? controls.all() : [controls.get(control) ?? []].flat(),
      openScope: this.#store.fact("plan")?.openScope,
      statements,
      settled,
    };
  }

  /** Stores a merger's groups against the control as it is now, which decisions may have changed meanwhile. */
  commit(control: string, groups: Group[], merger: MergerKind): void {
    this.#save(this.slice(control), groups, merger);
  }

  /** Whether any of the control's statements is in no candidate yet. */
  hasUnplaced(control: string): boolean {
    const { statements, proposals } = this.#store;
    return unplaced(byId(within(statements, control)), within(proposals, control)).length > 0;
  }

  byText(controls: string[]): void {
    const acrossControls = controls.length > 0 && mergesAcrossControls(this.#store);
    for (const scope of acrossControls ? [ALL_CONTROLS.id] : controls) {
      const slice = this.slice(scope);
      this.#save(slice, mergeByText(divide(slice, "text")), "text");
    }
  }

  #save(slice: Slice, groups: Group[], merger: MergerKind): void {
    const { written, dropped, aliases } = place(slice, groups, merger);
    this.#store.proposals.remove(dropped);
    const keyOf = (proposal: Unkeyed): string =>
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
