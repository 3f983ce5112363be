import type { Versions } from "../../documents/versions.js";
import { roughTokens } from "../../domain/question.js";
import type { Edit } from "../../drafting/change/assess.js";
import { sum } from "../../stats/descriptive.js";

/** Past both this many tokens and half of the description, a change is a new description, and is drafted anew. */
const LARGEST_EDIT = 4000;

/** Each passage that differs from an earlier version, as it was and as it is. */
export function editsSince(versions: Versions, version: string): Edit[] {
  const { successors = [], added = [] } = versions.since(version) ?? {};
  const earlier = new Map(versions.passagesOf(version).map((passage) => [passage.id, passage]));
  return [
    ...Array.from(successors, ([id, after]) => ({ before: earlier.get(id), after: after ?? undefined })),
    ...added.map((after) => ({ after })),
  ];
}

export function isRewrite(versions: Versions, version: string): boolean {
  const tokensOf = (passages: ({ text: string } | undefined)[]): number =>
    sum(passages.map((passage) => roughTokens(passage?.text ?? "")));
  const changed = tokensOf(editsSince(versions, version).map(({ after }) => after));
  return changed > Math.max(LARGEST_EDIT, tokensOf(versions.current?.passages ?? []) / 2);
}
