import type { Control } from "../../domain/catalog.js";
import { digest } from "../../domain/digest.js";
import { CallFailure, type Model } from "../../domain/question.js";
import { type Pass, passName } from "../../domain/records.js";
import type { Briefing } from "../../drafting/briefing.js";
import { type Judge, roomFor } from "../../merging/batches.js";
import { criticise } from "../../merging/critic.js";
import { mergeByModel } from "../../merging/model-merger.js";
import { passInput } from "../../merging/placement.js";
import { isUnread } from "../../review/candidate.js";
import type { Store } from "../../store/store.js";
import { Regrouper } from "../project/regroup.js";
import { counted, type Meter } from "./meter.js";

export interface Panel {
  /** Null for the text merger. */
  merger: Model | null;
  critics: Model[];
}

/** Merges each control's statements, and has the critics judge the result. A pass that is up to date is not repeated. */
export class Passes {
  readonly #store: Store;
  readonly #regrouper: Regrouper;
  readonly #panel: Panel;
  readonly #briefing: Briefing;
  readonly #meter: Meter;

  constructor(store: Store, { briefing, meter, ...panel }: Panel & { briefing: Briefing; meter: Meter }) {
    this.#store = store;
    this.#regrouper = new Regrouper(store);
    this.#panel = panel;
    this.#briefing = briefing;
    this.#meter = meter;
  }

  /** `expected` says whether the meter already counts this control's passes among the calls to come. */
  async complete(control: Control, expected: boolean): Promise<void> {
    const { merger, critics } = this.#panel;
    if (expected) this.#meter.expect(-(critics.length + (merger ? 1 : 0)));
    const slice = this.#regrouper.slice(control.id);
    const drafts = passInput(slice);
    if (drafts === undefined) return;

    if (merger)
      await this.#once({ control, purpose: "merge", model: merger, input: drafts }, (model) =>
        this.#merge(control, model),
      );
    this.#regrouper.placeRest(control);
    const input = digest(drafts, merger?.name, this.#stored(control, passName("merge", merger?.name ?? ""))?.failure);
    await Promise.all(
      critics.map((critic) =>
        this.#once({ control, purpose: "critique", model: critic, input }, (model) => this.#critique(control, model)),
      ),
    );
  }

  #stored(control: Control, name: string): Pass | undefined {
    return this.#store.passes.of(control.id).find((pass) => pass.name === name);
  }

  async #once(
    {
      control,
      purpose,
      model,
      input,
    }: { control: Control; purpose: "merge" | "critique"; model: Model; input: string },
    work: (model: Model) => Promise<{ notes: string[]; save(): void }>,
  ): Promise<void> {
    const name = passName(purpose, model.name);
    const stored = this.#stored(control, name);
    if (stored?.input === input && stored.failure === undefined) return;

    const tally = counted(model);
    const record = (outcome: Pick<Pass, "notes" | "failure">): void =>
      this.#store.passes.put([{ control: control.id, name, input, calls: tally.calls, ...outcome }]);
    this.#meter.expect(1);
    try {
      const { notes, save } = await work(tally.model);
      this.#store.write(() => {
        save();
        record({ notes });
      });
      this.#meter.finish(1);
    } catch (error) {
      if (!(error instanceof CallFailure)) throw error;
      if (error.kind !== "budget") record({ notes: [], failure: error.message });
      this.#meter.fail(1, error);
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
    return this.#briefing.fit({ model, control, reserve: roomFor(texts) }, ({ prefix, room }) =>
      work({ model, prefix, room }),
    );
  }
}
