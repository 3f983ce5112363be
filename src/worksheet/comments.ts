// A worksheet of accepted requirements. Whatever a colleague writes in it comes back as private notes, and changes nothing.

import { ReqfuseError } from "../domain/errors.js";
import type { DecisionRequest } from "../review/decision.js";
import { candidateNamed, type State } from "../review/state.js";
import { wordingOf } from "../review/wording.js";
import { textDigest } from "./fingerprint.js";
import type { FilledRow } from "./read.js";

/** The notes that a row adds to its requirement, but for those that it has already. */
export function commentsOf(state: State, row: FilledRow): DecisionRequest[] {
  const { candidate: id, text, note, fingerprint } = row;
  const reworded = text !== "" && fingerprint !== undefined && textDigest(text) !== fingerprint.text;
  const remarks = [note, reworded && `Suggests the wording: ${text}`].flatMap((remark) => remark || []);
  if (remarks.length === 0) return [];
  const candidate = candidateNamed(state, id);
  if (
    row.candidateKey &&
    candidate.requirement === id &&
    row.candidateKey !== state.review.requirementFor(candidate.id).requirementKey
  )
    throw new ReqfuseError(
      `${id} is a different requirement in this project, because the worksheet was exported from another copy.`,
    );
  const isOld = fingerprint && fingerprint.text !== textDigest(wordingOf(state, candidate).text);
  return remarks
    .filter((remark) => !candidate.notes.some(({ text }) => text === remark || text === onOldWording(remark)))
    .map((remark) => ({ kind: "note", candidate: id, text: isOld ? onOldWording(remark) : remark }));
}

const onOldWording = (remark: string): string => `On an earlier wording: ${remark}`;
