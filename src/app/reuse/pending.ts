import { groupBy } from "../../domain/collections.js";
import type { Extent } from "../../domain/reuse.js";
import { partialTraceOf } from "../../review/applicability.js";
import { openMappings } from "../../review/mappings.js";
import { acceptedIn, type State } from "../../review/state.js";
import { wordingOf } from "../../review/wording.js";
import { joined } from "../../text/plain-text.js";

/** A link from a requirement to a control that covers nothing until a person confirms it. */
export interface PendingMapping {
  control: string;
  controlTitle: string | null;
  controlText: string;
  candidate: string;
  requirement: string;
  text: string;
  extent: Extent;
  reason: string;
  /** The model that proposed it, or the person who had traced it. */
  by: string;
  /** The requirement has been reworded since. */
  reopened: boolean;
}

/** In the order of the controls, and for each the full ones first. */
export function pendingMappings(state: State): PendingMapping[] {
  const byControl = groupBy(openMappings(state), ({ control }) => control);
  return [...state.controls.values()].flatMap(({ id, title, text }) =>
    (byControl.get(id) ?? [])
      .sort((a, b) => Number(b.extent === "full") - Number(a.extent === "full"))
      .map(({ candidate, ...mapping }) => ({
        ...mapping,
        controlTitle: title ?? null,
        controlText: text,
        candidate: candidate.id,
        requirement: candidate.requirement ?? "",
        text: wordingOf(state, candidate).text,
      })),
  );
}

/** For drafting: the requirements that meet a part of one of these controls, with what they leave out where that is known. */
export function partlyMet(state: State, controls: string[]): string[] {
  const confirmed = acceptedIn(state).flatMap((candidate) =>
    partialTraceOf(state, candidate).map((control) => ({
      control,
      candidate,
      reason: candidate.traces?.get(control)?.reason,
    })),
  );
  const asked = new Set(controls);
  return [...confirmed, ...openMappings(state).filter(({ extent }) => extent === "partial")]
    .filter(({ control }) => asked.has(control))
    .map(({ control, candidate, reason }) => joined([`${control}: ${candidate.text}`, reason && `(${reason})`], " "));
}
