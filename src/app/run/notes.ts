import type { Revision } from "../../documents/changes.js";
import { groupBy, unique } from "../../domain/collections.js";
import { formatList, plural } from "../../domain/wording.js";
import { listControls } from "../catalogs/changes.js";

export function describeEdits(revision: Revision | undefined): string[] {
  if (!revision) return [];
  const successors = [...revision.successors.values()];
  if (successors.length + revision.added.length === 0) return ["The order of the description's passages changed."];
  const edited = successors.filter((passage) => passage !== null);
  const places = unique([...edited, ...revision.added].map(({ heading, file }) => heading.split(" › ").at(-1) || file));
  const counts = `${plural(edited.length, "passage")} edited, ${revision.added.length} added, ${successors.length - edited.length} removed`;
  return [`The description changed: ${counts}${places.length > 0 ? ` (under ${formatList(places)})` : ""}.`];
}

export const describeRedrafts = (redrafts: { id: string; reason: string }[]): string[] =>
  Array.from(
    groupBy(redrafts, ({ reason }) => reason),
    ([reason, controls]) => `To redraft, because ${reason}: ${listControls(controls)}.`,
  );
