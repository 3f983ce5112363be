import type { CandidateDetail, Row } from "../../src/server/api.js";
import { StatusBadges } from "../parts/badge.js";
import { decideOn, type Subject } from "../state/decisions.js";
import { searchable } from "../state/filters.js";
import { openDialog } from "../state/navigation.js";
import { useQueueView } from "../state/queue-view.js";
import { mostSimilarFirst } from "../state/similarity.js";
import { type Choice, Picker } from "./picker.js";

const choicesAmong = (rows: Row[], like: Row): Choice[] =>
  mostSimilarFirst(rows, like).map((row) => ({
    id: row.id,
    text: row.text,
    words: searchable(row),
    caption: (
      <>
        {row.id} <StatusBadges row={row} />
      </>
    ),
  }));

const othersThan = ({ id }: Row): Row[] =>
  useQueueView.getState().rows.filter((row) => row.id !== id && row.status !== "duplicate");

export function pickOriginal(row: Row, subject: Subject): void {
  const originals = othersThan(row).filter(({ id, status }) => status !== "rejected" && !subject.ids.includes(id));
  openDialog(
    <Picker
      title={subject.bulk ? "The marked candidates are duplicates of…" : `${row.id} is a duplicate of…`}
      beside={row.text}
      choices={choicesAmong(originals, row)}
      onPick={(other) => decideOn(subject, { kind: "duplicate-of", other })}
    />,
  );
}

export function pickPartner(row: Row, subject: Subject): void {
  const partners = othersThan(row).filter(({ control }) => control === row.control);
  openDialog(
    <Picker
      title={`Merge ${row.id} with…`}
      beside={row.text}
      choices={choicesAmong(partners, row)}
      onPick={(other) => decideOn(subject, { kind: "merge", other })}
    />,
  );
}

export function pickStatement(
  { text, members, lead }: CandidateDetail,
  subject: Subject,
  kind: "lead" | "split",
): void {
  const choices = members
    .filter(({ id }) => id !== lead)
    .map(({ id, run, text }) => ({ id, text, caption: run, words: `${id} ${text}` }));
  openDialog(
    <Picker
      title={kind === "lead" ? "Make this statement the lead…" : "Split this statement off…"}
      beside={text}
      choices={choices}
      onPick={(id) => decideOn(subject, kind === "lead" ? { kind, statement: id } : { kind, statements: [id] })}
    />,
  );
}
