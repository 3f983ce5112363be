import { byId } from "../../domain/collections.js";
import type { ProjectControl } from "../../domain/records.js";
import { formatList, plural } from "../../domain/wording.js";

export const listControls = (controls: { id: string }[]): string =>
  `${plural(controls.length, "control")} (${formatList(controls.map(({ id }) => id))})`;

/** What has become of a project's controls, with the old and the new text of each that was reworded. */
export function describeChanges(known: ProjectControl[], controls: ProjectControl[]): string[] {
  if (known.length === 0) return [];
  const before = byId(known);
  const added = controls.filter(({ id }) => !before.has(id));
  const removed = controls.filter(({ id, scope }) => scope === "removed" && before.get(id)?.scope !== "removed");
  const reworded = controls.filter(({ id, text }) => (before.get(id)?.text || text) !== text);
  const summary = Object.entries({ New: added, "No longer in the catalogue": removed, Reworded: reworded });
  return [
    ...summary.flatMap(([change, changed]) => (changed.length > 0 ? `${change}: ${listControls(changed)}.` : [])),
    ...reworded.map(({ id, text }) => `${id} was “${before.get(id)?.text}” and is now “${text}”`),
  ];
}
