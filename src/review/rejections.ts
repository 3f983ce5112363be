import type { Rejection } from "../domain/reuse.js";
import type { State } from "./state.js";
import { wordingOf } from "./wording.js";

/** What this project's analysts have rejected. */
export const rejectionsOf = (state: State): Rejection[] =>
  [...state.review.candidates.values()]
    .filter(({ status }) => status === "rejected")
    .map((candidate) => ({
      text: wordingOf(state, candidate).text,
      reason: candidate.decided?.reason ?? candidate.decided?.hallucination ?? "",
    }));
