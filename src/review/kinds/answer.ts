// What the analyst adds to the description.

import { ReqfuseError } from "../../domain/errors.js";
import type { OpenQuestion } from "../../domain/system-model.js";
import { correct, correctionsToChange, scopeNotesOf } from "../corrections.js";
import type { Fields } from "../decision-fields.js";
import type { DecisionKind } from "../decision-kind.js";
import { found, originalOf, partWithId, unusedId, withId } from "../system-parts.js";

const answerFields = ({ id, clearable }: Fields) => ({ question: id, text: clearable });

/** With no text, it withdraws the answer. */
export const answer: DecisionKind<typeof answerFields, { original: OpenQuestion }> = {
  fields: answerFields,
  check(state, request) {
    const question = found(partWithId(state, "questions", request.question), "question", request.question);
    if (!request.text && !question.answer) throw new ReqfuseError(`Give the answer to ${question.id}.`);
    return { original: originalOf(state, "questions", question) };
  },
  subjects: ({ original }) => [original.id],
  apply(review, { original, text, by, at }) {
    correct(review, "questions", { original });
    const { answers } = correctionsToChange(review);
    if (text) answers.set(original.id, { text, by, at });
    else answers.delete(original.id);
  },
  describe: ({ original, text }) =>
    text ? `Answered ${original.id}: ${text}` : `Withdrew the answer to ${original.id}`,
};

const noteFields = ({ id, prose }: Fields) => ({
  /** Left out, it is added. */
  note: id.optional(),
  text: prose,
});

export const scopeNote: DecisionKind<typeof noteFields, { note: string }> = {
  fields: noteFields,
  check(state, { note }) {
    if (!state.versions.current) throw new ReqfuseError("The project has no description to add a note to.");
    return { note: note ? found(withId(scopeNotesOf(state.review), note), "note", note).id : unusedId(state, "N") };
  },
  subjects: ({ note }) => [note],
  apply: (review, { note: id, text, by, at }) => correctionsToChange(review).notes.set(id, { id, text, by, at }),
  describe: ({ note, text }) => `Wrote note ${note} on the scope: ${text}`,
};
