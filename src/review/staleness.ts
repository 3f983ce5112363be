// The one definition of a stale requirement. A project applies it to its decisions, and `check` to an export.

import { type Passage, placeOf } from "../domain/description.js";
import { oneLine } from "../text/plain-text.js";

/** A change to something that an accepted requirement is based on. */
export interface Change {
  summary: string;
  before: string;
  /** Null when it is gone. */
  after: string | null;
}

/** What a requirement was based on when a person last accepted or confirmed it. Null is for what was not there. */
interface Recorded {
  controls: [id: string, text: string | null][];
  passages: Passage[];
  parameters: [name: string, value: string | null][];
}

/** How those things are now. Null for what is gone, and undefined for what is unchanged or cannot be known. */
interface Present {
  controlText(id: string): string | null | undefined;
  /** The text that has taken its place. */
  replacement(passage: Passage): string | null | undefined;
  value(name: string): string | null | undefined;
}

const differs = (before: string | null, after: string | null | undefined): after is string | null =>
  after !== undefined && (before && oneLine(before)) !== (after && oneLine(after));

/** A control that had no text, after an import without a catalogue, has not changed by getting one. */
export const isReworded = (before: string | null, after: string | null): boolean =>
  before !== "" && differs(before, after);

/** Empty if the requirement is current. */
export function changesSince({ controls, passages, parameters }: Recorded, present: Present): Change[] {
  const changes: Change[] = [];
  for (const [id, before] of controls) {
    const after = present.controlText(id);
    if (after === undefined || !isReworded(before, after)) continue;
    const summary =
      after === null ? `Control ${id} is no longer in the catalogue` : `The text of control ${id} changed`;
    changes.push({ summary, before: before ?? "", after });
  }
  for (const passage of passages) {
    const after = present.replacement(passage);
    if (after === undefined) continue;
    const summary = `The cited passage in ${placeOf(passage)} ${after === null ? "was removed" : "changed"}`;
    changes.push({ summary, before: passage.text, after });
  }
  for (const [name, before] of parameters) {
    const after = present.value(name);
    if (!differs(before, after)) continue;
    const happened = after === null ? "was removed" : before === null ? "was given a value" : "changed";
    changes.push({ summary: `The parameter "${name}" ${happened}`, before: before ?? `[[${name}]]`, after });
  }
  return changes;
}
