import { byId, groupBy } from "../../domain/collections.js";
import type { Plan } from "../../domain/records.js";
import { CHAINS } from "../../drafting/chain.js";
import { draft } from "../../drafting/draft.js";
import type { PlannedRun } from "../../drafting/runs.js";
import { assess } from "../change/assess.js";
import { Passes } from "../merge/passes.js";
import { ALL_CONTROLS } from "../merge/scope.js";
import { loadState } from "../project/load-state.js";
import { adaptCandidates } from "../reuse/adapt-candidates.js";
import { mapControls } from "../reuse/map-controls.js";
import { allOrHalt, staggered } from "./concurrency.js";
import type { StepContext } from "./context.js";
import { runStep } from "./run-step.js";
import { saveDrafts, saveFailedDrafts } from "./save-drafts.js";
import { screenAll } from "./screening.js";
import { callsIn, controlsOf, type DraftStep, type Step, stepsDue } from "./steps.js";
import { modelSystem } from "./system-model.js";
import { draftViewpoint } from "./viewpoints.js";

/** Screens, maps new controls, models the system or reads a change to it, adapts what is reused, drafts, merges, and looks for gaps. */
export async function carryOut(context: StepContext, runs: PlannedRun[]): Promise<void> {
  const { store, progress, halt } = context;
  const plan = store.fact("plan") as Plan;
  const planned = byId(runs);
  const due = (): Step[] => stepsDue(store, loadState(store));

  let steps = due();
  const screenings = steps.filter((step) => step.kind === "screen");
  if (screenings.length > 0) {
    await screenAll(context, screenings);
    steps = due();
  }
  const change = steps.find((step) => step.kind === "assess");
  if (change) {
    progress.expect(change.calls);
    await assess(context, change);
    steps = due().filter((step) => step.kind !== "assess");
  }
  const mappings = steps.filter((step) => step.kind === "map");
  if (mappings.length > 0) {
    await mapControls(context, mappings);
    steps = due().filter((step) => step.kind !== "assess");
  }
  // A control whose screening or mapping failed waits for the next run.
  const waiting = byId(steps.filter(({ kind }) => kind === "screen" || kind === "map").flatMap(controlsOf));
  steps = steps.filter((step) => !controlsOf(step).some(({ id }) => waiting.has(id)));
  progress.expect(callsIn(steps));

  const passes = new Passes(context, plan.merger);
  const viewpoints = steps.filter((step) => step.kind === "viewpoint");
  const fromViewpoints = (gaps: boolean): Promise<void>[] =>
    viewpoints
      .filter(({ viewpoint }) => (viewpoint === "gaps") === gaps)
      .map((step) => draftViewpoint(context, step, planned.get(step.run)));

  for (const step of steps) if (step.kind === "model") await modelSystem(context, step);
  await allOrHalt(
    steps.filter((step) => step.kind === "adapt").map((step) => adaptCandidates(context, step)),
    halt,
  );

  // Every call is asked for at once, and the models' queues pace them. Where candidates keep to one control, it is
  // merged as soon as its last run has answered, so the queue fills while drafting goes on.
  const rest = steps.filter((step) => "control" in step);
  const byControl = groupBy(rest, ({ control }) => control);
  const overAll = (byControl.get(ALL_CONTROLS) ?? []).filter((step) => step.kind !== "draft");
  byControl.delete(ALL_CONTROLS);
  const chains = staggered([...byControl], async ([control, own]) => {
    const drafts = own.filter((step) => step.kind === "draft");
    await allOrHalt(
      drafts.map((step) => draftByChain(context, step, planned.get(step.run) as PlannedRun)),
      halt,
    );
    await passes.carryOut(
      control,
      own.filter((step) => step.kind !== "draft"),
    );
  });
  await allOrHalt([...chains, ...fromViewpoints(false)], halt);
  if (viewpoints.length + overAll.length === 0) return;

  // A run for gaps reads the merged list, and the critics read what it adds too.
  await passes.carryOut(
    ALL_CONTROLS,
    overAll.filter(({ beforeGaps }) => beforeGaps),
  );
  await allOrHalt(fromViewpoints(true), halt);
  await passes.carryOut(
    ALL_CONTROLS,
    overAll.filter(({ beforeGaps }) => !beforeGaps),
  );
}

function draftByChain(context: StepContext, step: Step & DraftStep, run: PlannedRun): Promise<void> {
  const { store, briefing } = context;
  const { control, edition } = step;
  const { parameters } = store.fact("plan") as Plan;
  return runStep(context, step, {
    async ask(model) {
      const chain = await CHAINS[run.chain ?? "compact"].load();
      const { answer, statements } = await draft({ control, edition, run, model, chain, briefing, parameters });
      return () => saveDrafts(store, [step], { answers: [answer], statements });
    },
    saveFailure: (reason) => saveFailedDrafts(store, [step], { run: run.id, reason }),
  });
}
