import type { Proposal } from "../../domain/candidate.js";
import type { ReuseSource } from "../../domain/reuse.js";
import { type Adapted, adaptRequirements } from "../../drafting/reuse/adapt.js";
import { candidateNamed } from "../../review/state.js";
import { systemModelOf } from "../../review/system-model.js";
import { templateOf } from "../../review/wording.js";
import { loadState } from "../project/load-state.js";
import type { StepContext } from "../run/context.js";
import { runStep } from "../run/run-step.js";
import type { Step } from "../run/steps.js";
import { needsSystemModel } from "../run/viewpoint-steps.js";
import { type AdaptStep, adaptationPass, awaitsAdaptation } from "./steps.js";

const NO_VERDICT = "The model skipped it, so it still has the other system's wording.";

function adapt(proposal: Proposal, by: string, found: Adapted | undefined): Proposal {
  const { fits = null, reason = NO_VERDICT, changes } = found ?? {};
  return {
    ...proposal,
    ...changes,
    source: { ...(proposal.source as ReuseSource), adaptation: { by, fits, reason } },
    // Drafts that had joined it were compared with the old wording.
    covered: undefined,
    verdicts: fits === false ? [{ by, validity: 0, reason, hallucination: "contextual-misfit" }] : [],
  };
}

/** Has a model reword some reused candidates for this system. It waits for the next run if the system model has failed. */
export async function adaptCandidates(context: StepContext, step: Step & AdaptStep): Promise<void> {
  const { store, briefing, progress } = context;
  const state = loadState(store);
  if (needsSystemModel(store, state)) return progress.expect(-step.calls);
  const entries = step.candidates.map((id) => ({ candidate: id, ...templateOf(state, candidateNamed(state, id)) }));
  const passes = step.candidates.map((id) => ({ ...adaptationPass(id), input: "", notes: [] }));

  await runStep(context, step, {
    async ask(model) {
      const adapted = await adaptRequirements({ entries, system: systemModelOf(state) }, briefing, model);
      const found = new Map(adapted.map((each) => [each.candidate, each]));
      return () => {
        const now = loadState(store);
        const waiting = step.candidates
          .flatMap((id) => store.proposals.get(id) ?? [])
          .filter((proposal) => awaitsAdaptation(now, proposal));
        store.proposals.put(waiting.map((proposal) => adapt(proposal, model.name, found.get(proposal.id))));
        store.passes.remove(passes);
      };
    },
    saveFailure: (failure) => store.passes.put(passes.map((pass) => ({ ...pass, failure }))),
  });
}
