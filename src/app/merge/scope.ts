import type { Control } from "../../domain/catalog.js";
import type { Store } from "../../store/store.js";

/** Stands for every control at once, in a merge or a critique. */
export const ALL_CONTROLS: Control = { id: "*", text: "" };

/** Once a run has a viewpoint, a statement may be in a candidate of any control, so no control can be merged alone. */
export const mergesAcrossControls = (store: Store): boolean => store.runs.all().some(({ viewpoint }) => viewpoint);

/** The records of one control, or all of them. */
export const within = <Row>(rows: { all(): Row[]; of(control: string): Row[] }, control: string): Row[] =>
  control === ALL_CONTROLS.id ? rows.all() : rows.of(control);

export const isCurrentIn =
  (store: Store) =>
  ({ control, edition }: { control: string; edition: number }): boolean =>
    edition === (store.editions.get(control)?.number ?? 1);
