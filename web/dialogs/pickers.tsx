import { canonicalId } from "../../src/review/ids.js";
import type { CandidateDetail, Row } from "../../src/server/api.js";
import { searchFor } from "../../src/text/search-for.js";
import { StatusBadges } from "../parts/badge.js";
import { WordingList } from "../parts/wording-list.js";
import { decideOn, nameOf, type Subject } from "../state/decisions.js";
import { searchable } from "../state/filters.js";
import { openDialog } from "../state/navigation.js";
import { rowIn, useQueueView } from "../state/queue-view.js";
import { mostSimilarFirst } from "../state/similarity.js";
import { type Choice, Picker } from "./picker.js";

/** The other candidates that a search finds: the one that it names, then those most like the subject. */
function otherCandidates(subject: Subject, kind: "duplicate-of" | "merge", fits: (row: Row) => boolean) {
  const { ids } = subject;
  const { rows } = useQueueView.getState();
  const own = new Set(ids);
  const others = rows.filter((row) => !own.has(row.id) && row.status !== "duplicate" && fits(row));
  const like = rowIn(rows, ids[0]);
  const ordered = like ? mostSimilarFirst(others, like) : others;
  return (search: string): Choice[] => {
    const found = searchFor(search);
    const named = canonicalId(search.trim()).toUpperCase();
    const isNamed = ({ id, requirement }: Row): number => Number(id.toUpperCase() === named || requirement === named);
    return ordered
      .filter((row) => found(searchable(row)))
      .sort((a, b) => isNamed(b) - isNamed(a))
      .map((row) => ({
        id: row.id,
        content: <CandidateChoice row={row} />,
        pick: () => decideOn(subject, { kind, other: row.id }),
      }));
  };
}

const CandidateChoice = ({ row }: { row: Row }) => (
  <>
    <span className="caption">
      {row.id} <StatusBadges row={row} />
    </span>
    {row.text}
  </>
);

export function pickOriginal(subject: Subject): void {
  openDialog(
    <Picker
      title={`Dismiss ${nameOf(subject)} as a duplicate of…`}
      lead={<WordingList ids={subject.ids} />}
      action="Dismiss"
      choicesFor={otherCandidates(subject, "duplicate-of", ({ status }) => status !== "rejected")}
    />,
  );
}

export function pickPartner(row: Row, subject: Subject): void {
  openDialog(
    <Picker
      title={`Merge ${row.id} with…`}
      lead={<WordingList ids={subject.ids} />}
      action="Merge"
      choicesFor={otherCandidates(subject, "merge", () => true)}
    />,
  );
}

export function pickStatement({ members, lead }: CandidateDetail, subject: Subject, kind: "lead" | "split"): void {
  const choicesFor = (search: string): Choice[] =>
    members
      .filter(({ id, run, text }) => id !== lead && searchFor(search)(`${run} ${text}`))
      .map(({ id, run, text }) => ({
        id,
        content: (
          <>
            <span className="caption">{run}</span>
            {text}
          </>
        ),
        pick: () =>
          decideOn(subject, kind === "lead" ? { kind, statement: id, adopt: true } : { kind, statements: [id] }),
      }));
  openDialog(
    <Picker
      title={kind === "lead" ? "Use this draft's wording…" : "Split this draft off…"}
      lead={<WordingList ids={subject.ids} />}
      action={kind === "lead" ? "Use it" : "Split off"}
      choicesFor={choicesFor}
    />,
  );
}
