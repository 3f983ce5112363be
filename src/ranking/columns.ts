import { SECTIONS, type Section } from "../domain/sections.js";
import { IGNORED } from "../domain/votes.js";
import type { Votes } from "../fusion/count.js";
import { orderByLot } from "../fusion/order.js";
import type { Profile } from "./inspector.js";
import { type QueueItem, wasCompared } from "./queue-item.js";
import { remapper } from "./remap.js";
import type { ClosestMatch } from "./resemblances.js";
import { countBallots, counterOf, type Poll } from "./votes.js";

export const SECTION_ORDER = Object.keys(SECTIONS) as Section[];

/** The sections that a candidate leaves if it resembles a requirement. */
const SINKING: Section[] = ["main", "doubted", "unfiled"];
/** Where every run has a model of its own, keeping all their counts would take a table of candidates × runs. */
const MOST_VOTERS_KEPT = 32;

function withMatch({ item, neighbour }: Profile, match: ClosestMatch | undefined): QueueItem {
  if (!match) return item;
  const { original, mayDiffer } = match;
  // A merger found that it differs from its neighbour, so their likeness is no reason to sink it.
  // Nor does a near copy sink, since the few words that differ may be the point. Both are still shown side by side.
  const sinks = !mayDiffer && original.id !== neighbour && !wasCompared(item) && SINKING.includes(item.section);
  return { ...item, related: original.id, section: sinks ? "resembling" : item.section };
}

const countsOf = (columns: number[]) => {
  const count = counterOf(columns);
  return {
    yes: remapper(({ ballot }: Profile) => count(ballot).yes),
    missing: remapper(({ ballot }: Profile) => count(ballot).missing),
  };
};

/** What a ranking reads of each candidate, as plain lists. After a decision, only the changed places are filled again. */
export class Columns {
  /** With no score or rank. */
  readonly items = remapper(withMatch);
  readonly sections = remapper(({ section }: QueueItem) => SECTION_ORDER.indexOf(section));
  readonly severities = remapper(({ item }: Profile) => item.severity);
  // People write down only what they want, so learning from what no run drafted would count against every run alike.
  readonly #labels = remapper(({ item, label }: Profile) => (item.statements.length > 0 ? label : IGNORED));
  readonly #evidence = remapper(({ evidence }: Profile) => evidence);
  readonly #lots = remapper(({ lot }: Profile) => lot);
  readonly #counts = new Map<string, ReturnType<typeof countsOf>>();
  #byLot: number[] = [];

  rowsByLot(profiles: Profile[]): number[] {
    this.#byLot = orderByLot(this.#lots(profiles), this.#byLot);
    return this.#byLot;
  }

  votes({ runs }: Poll, profiles: Profile[]): Votes {
    return {
      runs,
      labels: new Int8Array(this.#labels(profiles)),
      evidence: new Float64Array(this.#evidence(profiles)),
      count: (columns, rows) => {
        if (rows)
          return countBallots(
            Array.from(rows, (row) => (profiles[row] as Profile).ballot),
            columns,
          );
        const voter = columns.join();
        const counts = this.#counts.get(voter) ?? countsOf(columns);
        if (this.#counts.size < MOST_VOTERS_KEPT) this.#counts.set(voter, counts);
        return { yes: counts.yes(profiles), missing: counts.missing(profiles) };
      },
    };
  }
}
