import type { Extent } from "../domain/reuse.js";
import type { Candidate } from "./candidate.js";
import type { Review } from "./review.js";

/** A person's decision on how far a requirement meets a control. */
export interface Trace {
  /** Null where they said that it does not. */
  extent: Extent | null;
  by: string;
  reason?: string;
  /** The number of the decision that made it. */
  decision: number;
  /** The requirement has changed its meaning since, so this counts for nothing until it is confirmed again. */
  reopened?: true;
}

/** The controls that people have traced it to, at one extent or at either. */
export function tracedByHand({ traces }: Candidate, only?: Extent): string[] {
  if (!traces) return [];
  return [...traces].flatMap(([control, { extent, reopened }]) =>
    extent && !reopened && extent === (only ?? extent) ? control : [],
  );
}

export function reopenTraces(candidate: Candidate, controls: string[]): void {
  for (const control of controls) {
    const trace = candidate.traces?.get(control);
    if (trace) candidate.traces?.set(control, { ...trace, reopened: true });
  }
}

/** The absorbed one's traces were made on a wording that is gone, so they are reopened. */
export function mergedTraces(kept: Candidate, absorbed: Candidate): Candidate["traces"] {
  if (!absorbed.traces) return kept.traces;
  const carried = [...absorbed.traces].flatMap(([control, trace]): [string, Trace][] =>
    trace.extent ? [[control, { ...trace, reopened: true }]] : [],
  );
  return new Map([...carried, ...(kept.traces ?? [])]);
}

/** A person's decision that these partial traces together cover a control. */
export interface JointCover {
  by: string;
  reason?: string;
  parts: { candidate: string; decision: number }[];
}

/** The last for each control. */
export const jointCovers = (): Map<string, JointCover> => new Map();

/** It lapses as soon as one of its parts is retired, untraced or reworded. */
export function jointCoverOf(review: Review, control: string): JointCover | undefined {
  const cover = review.stateOf(jointCovers).get(control);
  const stands = cover?.parts.every(({ candidate: id, decision }) => {
    const candidate = review.find(id);
    const trace = candidate?.status === "accepted" ? candidate.traces?.get(control) : undefined;
    return trace?.decision === decision && !trace.reopened;
  });
  return stands ? cover : undefined;
}
