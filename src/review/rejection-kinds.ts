import { HALLUCINATIONS, type Hallucination } from "../domain/candidate.js";

const ALREADY_COVERED = "already-covered";

export const REJECTION_KINDS = [...Object.keys(HALLUCINATIONS), ALREADY_COVERED];

/** A rejection's fields, where its kind is typed. A reason that is the name of a kind, and nothing more, is that kind. */
export function typedRejection(
  reason: string | undefined,
  given?: string,
): { reason?: string; hallucination?: Hallucination; alreadyCovered?: true } {
  const named = REJECTION_KINDS.find((kind) => kind === reason?.trim().toLowerCase().replace(/\s+/g, "-"));
  const kind = given ?? named;
  return {
    reason: named && named === kind ? undefined : reason,
    ...(kind === ALREADY_COVERED ? { alreadyCovered: true } : { hallucination: kind as Hallucination | undefined }),
  };
}
