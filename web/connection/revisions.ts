import { replaceEqualDeep } from "@tanstack/react-query";

const revisions = new WeakMap<object, number>();

/** The project's revision when the server read this answer, if it said. */
export const revisionOf = (answer: unknown): number | undefined => revisions.get(answer as object);

export function withRevision<Answer>(answer: Answer, revision: number | undefined): Answer {
  if (revision !== undefined) revisions.set(answer as object, revision);
  return answer;
}

/** The query cache keeps the unchanged parts of the answer before, or all of it. What it keeps has the new revision. */
export const shareUnchanged = (old: unknown, next: unknown): unknown =>
  withRevision(replaceEqualDeep(old, next), revisionOf(next));
