import type { SystemModel } from "../domain/system-model.js";
import { correctedParts, isPresent, type Sources } from "./corrected-parts.js";
import { correctionsOf, currentIds, type ListName, type Parts } from "./corrections.js";

/** The system model with the analyst's corrections: as calls are given it, and as people see it. */
export function systemModelOf(state: Sources): SystemModel {
  const [made, corrections] = [state.system, correctionsOf(state.review)];
  const all = <List extends ListName>(list: List): Parts[List][] =>
    correctedParts(state, list, [...made[list].map(({ id }) => id), ...corrections.parts[list].keys()]);
  if (corrections.applied?.made !== made) {
    const corrected = {
      elements: all("elements"),
      flows: all("flows"),
      threats: all("threats"),
      questions: all("questions"),
    };
    corrections.applied = { made, corrected };
  }
  return corrections.applied.corrected;
}

/** Links to elements and threats as they stand: a joined one leads to its successor, and one that has gone is dropped. */
export const presentIds = (state: Sources, ids: string[]): string[] =>
  currentIds(state.review, ids).filter((id) => isPresent(state, "elements", id) || isPresent(state, "threats", id));
