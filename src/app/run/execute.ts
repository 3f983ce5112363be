import { byId, groupBy } from "../../domain/collections.js";
import { CallFailure } from "../../domain/question.js";
import type { Edition, Plan } from "../../domain/records.js";
import { CHAINS, type Chain } from "../../drafting/chain.js";
import { draft } from "../../drafting/draft.js";
import type { PlannedRun } from "../../drafting/runs.js";
import { Passes } from "../merge/passes.js";
import { loadState } from "../project/load-state.js";
import { countAnswered } from "./calls.js";
import { allOrHalt, staggered } from "./concurrency.js";
import type { StepContext } from "./context.js";
import { counted } from "./progress.js";
import type { ModelRoles } from "./roles.js";
import { screenAll } from "./screening.js";
import { callsIn, type DraftStep, type Step, stepsDue } from "./steps.js";

/**
 * Screens, drafts and merges. Every call is asked for at once, in control order, and the models' queues pace them.
 * A control is merged as soon as its last run has answered, so the queue fills while drafting goes on.
 */
export async function carryOut(context: StepContext, roles: ModelRoles): Promise<void> {
  const { store, progress, halt } = context;
  const plan = store.fact("plan") as Plan;
  const due = (): Step[] => stepsDue(store, loadState(store));
  let steps = due();
  const screenings = steps.filter((step) => step.kind === "screen");
  if (screenings.length > 0) {
    await screenAll(context, screenings);
    steps = due();
  }
  // A control whose screening failed waits for the next run.
  const unscreened = byId(steps.flatMap((step) => (step.kind === "screen" ? step.controls : [])));
  const rest = steps.filter((step) => step.kind !== "screen").filter(({ control }) => !unscreened.has(control.id));

  const [chain, runs] = [await CHAINS[roles.chain].load(), byId(roles.runs)];
  const passes = new Passes(context, plan.merger);
  progress.expect(callsIn(rest));
  const work = staggered([...groupBy(rest, ({ control }) => control)], async ([control, own]) => {
    const drafts = own.filter((step) => step.kind === "draft");
    await allOrHalt(
      drafts.map((step) => answer(context, step, { plan, chain, run: runs.get(step.run) as PlannedRun })),
      halt,
    );
    await passes.carryOut(
      control,
      own.filter((step) => step.kind !== "draft"),
    );
  });
  await allOrHalt(work, halt);
}

async function answer(
  { store, model, briefing, progress }: StepContext,
  step: Step & DraftStep,
  { plan, chain, run }: { plan: Plan; chain: Chain; run: PlannedRun },
): Promise<void> {
  const { control, edition } = step;
  const tally = counted(model(step.model));
  const { parameters } = plan;
  try {
    const drafted = await draft({ control, edition, run, model: tally.model, chain, briefing, parameters });
    await store.write(() => {
      // An edition is stored with its first usable answer, so a control keeps its old votes until new ones come in.
      if (drafted.answer.outcome !== "failed") store.editions.put([editionOf(step, plan)]);
      store.answers.put([{ ...drafted.answer, edition }]);
      store.statements.put(drafted.statements.map((statement) => ({ ...statement, edition })));
      countAnswered(store, tally.calls);
    });
    progress.finish(step.calls);
  } catch (error) {
    if (!(error instanceof CallFailure)) throw error;
    const failed = { run: run.id, control: control.id, outcome: "failed" as const, reason: error.message, edition };
    // What the budget kept from being sent has not failed: it is still pending.
    if (error.kind !== "budget") await store.write(() => store.answers.put([failed]));
    progress.fail(step.calls, error);
  }
}

const editionOf = ({ control, edition }: DraftStep, { description, parameters }: Plan): Edition => ({
  control: control.id,
  number: edition,
  description,
  controlText: control.text,
  parameters,
});
