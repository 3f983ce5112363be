import type { Description } from "../../domain/description.js";
import { EMPTY_SYSTEM_MODEL, type SystemModel } from "../../domain/system-model.js";
import { SystemModelBuilder, union } from "../../drafting/system-model/builder.js";
import type { Store } from "../../store/store.js";

/** What a description's diagram and threat-model files hold, as one system model. */
export function drawnIn({ drawings = [] }: Description, everKnown = EMPTY_SYSTEM_MODEL): SystemModel {
  const builder = new SystemModelBuilder([everKnown]);
  for (const drawing of drawings) builder.addDrawing(drawing);
  return builder.model;
}

/** Until a model has made one, the drawings are the system model. It is stored so that its ids outlive edits to them. */
export function stageDrawings(store: Store, description: Description): void {
  const stored = store.fact("systemModel");
  if (stored ? stored.description !== null : !description.drawings?.length) return;
  const everKnown = stored?.everKnown ?? EMPTY_SYSTEM_MODEL;
  const model = drawnIn(description, everKnown);
  store.setFact("systemModel", { ...stored, description: null, model, everKnown: union(model, everKnown) });
}
