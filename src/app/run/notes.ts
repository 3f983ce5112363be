import type { Revision } from "../../documents/changes.js";
import { groupBy, unique } from "../../domain/collections.js";
import type { ProjectControl } from "../../domain/records.js";
import { formatList, plural } from "../../domain/wording.js";

const listed = (controls: { id: string }[]): string =>
  `${plural(controls.length, "control")} (${formatList(controls.map(({ id }) => id))})`;

export function describeEdits(revision: Revision | undefined): string[] {
  if (!revision) return [];
  const successors = [...revision.successors.values()];
  if (successors.length + revision.added.length === 0) return ["The order of the description's passages changed."];
  const edited = successors.filter((passage) => passage !== null);
  const places = unique([...edited, ...revision.added].map(({ heading, file }) => heading.split(" › ").at(-1) || file));
  const counts = `${plural(edited.length, "passage")} edited, ${revision.added.length} added, ${successors.length - edited.length} removed`;
  return [`The description changed: ${counts}${places.length > 0 ? ` (under ${formatList(places)})` : ""}.`];
}

export function describeControls(before: ReadonlyMap<string, ProjectControl>, after: ProjectControl[]): string[] {
  if (before.size === 0) return [];
  const changes = groupBy(after, ({ id, text, scope }) => {
    const old = before.get(id);
    if (!old) return "New";
    if (scope === "removed" && old.scope !== "removed") return "No longer in the catalogue";
    return old.text && old.text !== text ? "Reworded" : "";
  });
  changes.delete("");
  return Array.from(changes, ([change, controls]) => `${change}: ${listed(controls)}.`);
}

export const describeRedrafts = (redrafts: { id: string; reason: string }[]): string[] =>
  Array.from(
    groupBy(redrafts, ({ reason }) => reason),
    ([reason, controls]) => `To redraft, because ${reason}: ${listed(controls)}.`,
  );
