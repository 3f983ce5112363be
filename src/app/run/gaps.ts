import { ReqfuseError } from "../../domain/errors.js";
import type { Plan } from "../../domain/records.js";
import { threatLine } from "../../drafting/system-model/render.js";
import { controlNamed, type State } from "../../review/state.js";
import { requireElement, requireThreat } from "../../review/system-parts.js";
import type { Store } from "../../store/store.js";
import { joined } from "../../text/plain-text.js";
import { loadState } from "../project/load-state.js";
import { runsThatAnswered } from "./model-runs.js";
import type { ModelRoles } from "./roles.js";

/** Where to look for what is missing. With none of these, everywhere. */
export interface GapsFocus {
  control?: string;
  /** By id or by name. */
  element?: string;
  threat?: string;
}

function describeFocus(state: State, { control, element, threat }: GapsFocus): string | undefined {
  const lines = [
    control && `The control ${controlNamed(state, control).id}`,
    element && `The element ${requireElement(state, element).name}`,
    threat && `The threat ${threatLine(requireThreat(state, threat))}`,
  ];
  return joined(lines, "\n") || undefined;
}

/** Adds one more run for gaps to the plan that has just been staged. The rest of that plan waits. */
export function stageGapsRun(store: Store, roles: ModelRoles, focus: GapsFocus): void {
  const state = loadState(store);
  if (state.review.candidates.size === 0) {
    throw new ReqfuseError("There are no requirements yet to check for gaps. Draft or import some first.");
  }
  const model = roles.runs.find(({ viewpoint }) => viewpoint === "gaps")?.model ?? roles.runs[0]?.model ?? "";
  const configuration = `${model}/gaps`;
  const answered = runsThatAnswered(store);
  // The first run for gaps is the one that an ordinary run makes.
  let repeat = 2;
  while (answered.has(`${configuration}/${repeat}`)) repeat++;
  const run = `${configuration}/${repeat}`;
  const controls = focus.control ? [focus.control] : undefined;
  store.runs.put([{ id: run, model, configuration, viewpoint: "gaps", focus: describeFocus(state, focus), controls }]);
  store.setFact("plan", { ...(store.fact("plan") as Plan), gaps: run });
}
