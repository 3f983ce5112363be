import type { Control } from "../../domain/catalog.js";
import type { Model } from "../../domain/question.js";
import { passName } from "../../domain/records.js";
import { type Judge, roomFor } from "../../merging/batches.js";
import { criticise } from "../../merging/critic.js";
import { mergeByModel } from "../../merging/model-merger.js";
import { isUnread } from "../../review/candidate.js";
import type { Store } from "../../store/store.js";
import type { StepContext } from "../run/context.js";
import { runStep } from "../run/run-step.js";
import type { Step } from "../run/steps.js";
import { Regrouper } from "./regroup.js";
import { ALL_CONTROLS, within } from "./scope.js";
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
  async carryOut(control: Control, steps: (Step & PassStep)[]): Promise<void> {
    const all = (kind: PassStep["kind"]) =>
      Promise.all(steps.filter((step) => step.kind === kind).map((step) => this.#pass(step)));
    await all("merge");
    if (this.#regrouper.hasUnplaced(control.id)) await this.#store.write(() => this.#regrouper.byText([control.id]));
    await all("critique");
  }

  async #pass(step: Step & PassStep): Promise<void> {
    const { store, progress } = this.#context;
    const { kind, control } = step;
    const input = dueInput(store, step, this.#merger);
    // The steps before it may have failed, or drafted nothing.
    if (input === undefined) return progress.expect(-step.calls);

    const pass = { control: control.id, name: passName(kind, step.model), input };
    await runStep(this.#context, step, {
      ask: async (model) => {
        const { notes, save } = await (kind === "merge" ? this.#merge(control, model) : this.#critique(control, model));
        return () => {
          save();
          store.passes.put([{ ...pass, notes }]);
        };
      },
      saveFailure: (failure) => store.passes.put([{ ...pass, notes: [], failure }]),
    });
  }

  async #merge(control: Control, model: Model) {
    const task = this.#regrouper.task(control.id, "model");
    const texts = task.statements.map(({ text }) => text);
    const { groups, notes } = await this.#judging({ control, model, texts }, (judge) => mergeByModel(task, judge));
    const save = (): void => {
      this.#regrouper.commit(control.id, groups, "model");
      // This merge replaced any other merger's result, so that merger has to run again if it is chosen later.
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
    const verdicts = await this.#judging({ control, model, texts }, (judge) =>
      criticise(control === ALL_CONTROLS ? undefined : control, texts, judge),
    );
    const save = (): void => {
      const judged = within(this.#store.proposals, control.id).flatMap((proposal) => {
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
    const topic = control === ALL_CONTROLS ? { id: "", text: texts.join("\n") } : control;
    return this.#context.briefing.fit({ model, control: topic, reserve: roomFor(texts) }, ({ prefix, room }) =>
      work({ model, prefix, room }),
    );
  }
}
