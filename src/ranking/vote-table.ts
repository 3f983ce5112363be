import type { VoteTable } from "../domain/votes.js";
import { isUnread } from "../review/candidate.js";
import type { State } from "../review/state.js";
import type { Profile } from "./inspector.js";
import { pollOf, rowOf } from "./votes.js";

/** A project's votes in full, for an export or an evaluation. */
export function voteTableOf(state: State, profiles: Profile[]): VoteTable {
  const { runs } = pollOf(state);
  const votes = new Int8Array(profiles.length * runs.length);
  for (const [row, { ballot }] of profiles.entries()) votes.set(rowOf(ballot, runs), row * runs.length);
  return {
    candidates: profiles.map(({ candidate }) => candidate.id),
    controls: profiles.map(({ candidate }) => candidate.control),
    runs,
    votes,
    labels: new Int8Array(profiles.map(({ label }) => label)),
    allRead: !profiles.some(({ candidate }) => isUnread(candidate)),
    evidence: new Float64Array(profiles.map(({ evidence }) => evidence)),
  };
}
