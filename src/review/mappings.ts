import { groupBy } from "../domain/collections.js";
import type { Extent } from "../domain/reuse.js";
import { claimedControls, exclusionOf } from "./applicability.js";
import type { Candidate } from "./candidate.js";
import type { State } from "./state.js";

/** A link from a requirement to a control that waits for a person's decision. */
export interface OpenMapping {
  control: string;
  candidate: Candidate;
  extent: Extent;
  reason: string;
  /** The model that proposed it or, if it was reopened, the person who had traced it. */
  by: string;
  /** The requirement has been reworded since. */
  reopened: boolean;
}

/** A model's mapping of a control, unless that failed or was of another text. */
export function mappingOf({ mappings, controls }: State, control: string) {
  const mapping = mappings.get(control);
  return mapping?.failure === undefined && mapping?.controlText === controls.get(control)?.text ? mapping : undefined;
}

function proposed(state: State): OpenMapping[] {
  return [...state.mappings.keys()].flatMap((control) => {
    const { links = [], by = "" } = mappingOf(state, control) ?? {};
    return links.flatMap(({ candidate: id, text, extent, reason }) => {
      const candidate = state.review.find(id);
      if (!candidate || candidate.traces?.has(control)) return [];
      return { control, candidate, extent, reason, by, reopened: text !== candidate.text };
    });
  });
}

const reopened = ({ review }: State): OpenMapping[] =>
  [...review.candidates.values()].flatMap((candidate) =>
    [...(candidate.traces ?? [])].flatMap(([control, { extent, by, reason = "", reopened }]) =>
      extent && reopened ? { control, candidate, extent, reason, by, reopened } : [],
    ),
  );

/** What models have proposed and nobody has answered, and the traces that a change of meaning has reopened. */
export function openMappings(state: State): OpenMapping[] {
  const waits = ({ control, candidate }: OpenMapping): boolean =>
    candidate.status === "accepted" &&
    (state.controls.get(control)?.scope ?? "removed") !== "removed" &&
    !exclusionOf(state, control) &&
    !claimedControls(state, candidate).includes(control);
  const open = [...proposed(state), ...reopened(state)].filter(waits);
  // Two requirements that were mapped to one control may have been merged since.
  const pairs = groupBy(open, ({ control, candidate }) => JSON.stringify([control, candidate.id]));
  return [...pairs.values()].flatMap((same) => same.slice(0, 1));
}

/** As `openMappings`, for one pair. It does not check that the pair still waits. */
export function proposalFor(state: State, candidate: Candidate, control: string) {
  const trace = candidate.traces?.get(control);
  if (trace) return trace.reopened ? { extent: trace.extent, reason: trace.reason } : undefined;
  const mapping = mappingOf(state, control);
  const link = mapping?.links.find((each) => state.review.find(each.candidate) === candidate);
  return link && { extent: link.extent, reason: link.reason, model: mapping?.by };
}
