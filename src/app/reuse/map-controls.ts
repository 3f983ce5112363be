import { plural } from "../../domain/wording.js";
import { mapRequirements } from "../../drafting/reuse/map.js";
import { acceptedIn } from "../../review/state.js";
import { wordingOf } from "../../review/wording.js";
import { loadState } from "../project/load-state.js";
import { allOrHalt } from "../run/concurrency.js";
import type { StepContext } from "../run/context.js";
import { runStep } from "../run/run-step.js";
import type { Step } from "../run/steps.js";
import type { MapStep } from "./steps.js";

/** Has a model map the requirements to new controls, and stores what it proposes. */
export async function mapControls(context: StepContext, steps: (Step & MapStep)[]): Promise<void> {
  const { store, briefing, progress, halt } = context;
  const state = loadState(store);
  const requirements = acceptedIn(state).map((candidate) => ({
    candidate: candidate.id,
    text: candidate.text,
    shown: wordingOf(state, candidate).text,
  }));

  function mapBatch(step: Step & MapStep): Promise<void> {
    const { controls, model: by } = step;
    const blank = controls.map(({ id, text }) => ({ control: id, controlText: text, by, links: [] }));
    return runStep(context, step, {
      async ask(model) {
        const links = await mapRequirements({ controls, requirements }, briefing, model);
        return () => store.mappings.put(blank.map((each) => ({ ...each, links: links.get(each.control) ?? [] })));
      },
      saveFailure: (failure) => store.mappings.put(blank.map((each) => ({ ...each, failure }))),
    });
  }

  progress.expect(steps.length);
  await allOrHalt(steps.map(mapBatch), halt);
  const mapped = steps
    .flatMap(({ controls }) => controls.flatMap(({ id }) => store.mappings.get(id) ?? []))
    .filter(({ failure }) => failure === undefined);
  const full = mapped.filter(({ links }) => links.some(({ extent }) => extent === "full")).length;
  const partial = mapped.filter(({ links }) => links.length > 0).length - full;
  if (mapped.length === 0) return;
  progress.note(
    `Of ${plural(mapped.length, "new control")}, a model finds ${full} met by your requirements in full, and ${partial} in part. ` +
      "Nothing is drafted for those met in full. The mappings do not count as coverage until you confirm them.",
  );
}
