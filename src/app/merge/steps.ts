import type { Control } from "../../domain/catalog.js";
import { byId } from "../../domain/collections.js";
import { digest } from "../../domain/digest.js";
import { type Pass, type Plan, passName } from "../../domain/records.js";
import { passInput } from "../../merging/placement.js";
import type { Store } from "../../store/store.js";
import { isCurrentIn, within } from "./scope.js";

/** A model's merge or critique of one control's candidates, or of all. */
export interface PassStep {
  kind: "merge" | "critique";
  model: string;
  control: Control;
  /** Across controls: about how many drafts it has to read, and whether a run for gaps waits for it. */
  statements?: number;
  beforeGaps?: boolean;
  /** Why it failed when it was last tried. */
  failure?: string;
}

export type PassModels = Pick<Plan, "merger" | "critics">;

/** Every pass that these models make over a control, the merge first. */
export const passesOver = (control: Control, { merger, critics }: PassModels): PassStep[] => [
  ...(merger ? [{ kind: "merge" as const, model: merger, control }] : []),
  ...critics.map((model) => ({ kind: "critique" as const, model, control })),
];

export const storedPass = (store: Store, { kind, model, control }: PassStep): Pass | undefined =>
  store.passes.of(control.id).find(({ name }) => name === passName(kind, model));

/** A digest of what a pass would be given now. Undefined if it has nothing to work on, or has done this very work. */
export function dueInput(store: Store, step: PassStep, merger: string | null): string | undefined {
  const { id } = step.control;
  const drafts = passInput({
    statements: byId(within(store.statements, id)),
    proposals: byId(within(store.proposals, id)),
    isCurrent: isCurrentIn(store),
  });
  if (drafts === undefined) return undefined;
  const merge = storedPass(store, { ...step, kind: "merge", model: merger ?? "" });
  const input = step.kind === "merge" ? drafts : digest(drafts, merger, merge?.failure);
  const stored = storedPass(store, step);
  return stored?.input === input && stored.failure === undefined ? undefined : input;
}
