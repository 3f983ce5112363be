import { scorePatterns } from "../fusion/score.js";
import { type Areas, rankingAreas } from "./areas.js";
import { entrantsOf, fitOn, perEntrant, type Study, split } from "./study.js";

/** Scores each control's candidates with a fit on the other controls, and ranks them all as one. Null without two. */
export function leaveOneControlOut(study: Study): Record<string, Areas> | null {
  const { labels } = study.table;
  if (study.controls.length < 2) return null;
  return perEntrant(entrantsOf(study), ({ method, tally }) => {
    const heldOut = new Float64Array(labels.length);
    for (const rows of study.controls) {
      const scores = scorePatterns(tally, fitOn(method, tally, split(tally, labels, rows).rest));
      for (const row of rows) heldOut[row] = scores[tally.patternOf[row] ?? 0] ?? 0;
    }
    return rankingAreas(heldOut, labels);
  });
}
