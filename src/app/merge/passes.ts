import type { Control } from "../../domain/catalog.js";
import { CallFailure, type Model } from "../../domain/question.js";
import { passName } from "../../domain/records.js";
import { type Judge, roomFor } from "../../merging/batches.js";
import { criticise } from "../../merging/critic.js";
import { mergeByModel } from "../../merging/model-merger.js";
import { isUnread } from "../../review/candidate.js";
import type { Store } from "../../store/store.js";
import { countAnswered } from "../run/calls.js";
import type { StepContext } from "../run/context.js";
import { counted } from "../run/progress.js";
import { Regrouper } from "./regroup.js";
import { dueInput, type PassStep } from "./steps.js";

/** Merges a control's statements, and has the critics judge the result. */
export class Passes {
  readonly #context: StepContext;
  readonly #store: Store;
  readonly #regrouper: Regrouper;
  readonly #merger: string | null;

  constructor(context: StepContext, merger: string | null) {
    this.#context = context;
    this.#store = context.store;
    this.#regrouper = new Regrouper(context.store);
    this.#merger = merger;
  }

  /** Whatever no model has merged is grouped by text before the critics see it. */
  async carryOut(control: Control, steps: PassStep[]): Promise<void> {
    const all = (kind: PassStep["kind"]) =>
      Promise.all(steps.filter((step) => step.kind === kind).map((step) => this.#pass(step)));
    await all("merge");
    if (this.#regrouper.hasUnplaced(control)) await this.#store.write(() => this.#regrouper.byText(control));
    await all("critique");
  }

  async #pass(step: PassStep): Promise<void> {
    const { store, progress } = this.#context;
    const { kind, control } = step;
    const input = dueInput(store, step, this.#merger);
    // The steps before it may have failed, or drafted nothing.
    if (input === undefined) return progress.expect(-1);

    const tally = counted(this.#context.model(step.model));
    const pass = { control: control.id, name: passName(kind, step.model), input };
    try {
      const { notes, save } = await (kind === "merge"
        ? this.#merge(control, tally.model)
        : this.#critique(control, tally.model));
      await store.write(() => {
        save();
        store.passes.put([{ ...pass, notes }]);
        countAnswered(store, tally.calls);
      });
      progress.finish(1);
    } catch (error) {
      if (!(error instanceof CallFailure)) throw error;
      const failed = { ...pass, notes: [], failure: error.message };
      if (error.kind !== "budget") await store.write(() => store.passes.put([failed]));
      progress.fail(1, error);
    }
  }

  async #merge(control: Control, model: Model) {
    const task = this.#regrouper.task(control, this.#regrouper.slice(control.id), "model");
    const texts = task.statements.map(({ text }) => text);
    const { groups, notes } = await this.#judging({ control, model, texts }, (judge) => mergeByModel(task, judge));
    const save = (): void => {
      this.#regrouper.commit(control.id, groups, "model");
      // Another merger's work is gone now, so it would be due again.
      this.#store.passes.remove(
        this.#store.passes.of(control.id).filter(({ name }) => name.startsWith(passName("merge", ""))),
      );
    };
    return { notes, save };
  }

  async #critique(control: Control, model: Model) {
    const candidates = [...this.#regrouper.slice(control.id).review.candidates.values()];
    const texts = candidates
      .filter((candidate) => isUnread(candidate) && candidate.lead !== null)
      .map(({ proposedText }) => proposedText);
    const verdicts = await this.#judging({ control, model, texts }, (judge) => criticise(control, texts, judge));
    const save = (): void => {
      const judged = this.#store.proposals.of(control.id).flatMap((proposal) => {
        const verdict = verdicts.get(proposal.text);
        return verdict
          ? [{ ...proposal, verdicts: [...proposal.verdicts.filter(({ by }) => by !== model.name), verdict] }]
          : [];
      });
      this.#store.proposals.put(judged);
    };
    const skipped = texts.filter((text) => !verdicts.has(text)).length;
    return {
      notes: skipped > 0 ? [`The critic gave no verdict on ${skipped} of ${texts.length} candidates.`] : [],
      save,
    };
  }

  #judging<Result>(
    { control, model, texts }: { control: Control; model: Model; texts: string[] },
    work: (judge: Judge) => Promise<Result>,
  ): Promise<Result> {
    return this.#context.briefing.fit({ model, control, reserve: roomFor(texts) }, ({ prefix, room }) =>
      work({ model, prefix, room }),
    );
  }
}
