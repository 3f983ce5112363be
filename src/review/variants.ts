// A variant is a statement that its candidate's wording is not known to cover. None leaves the queue unseen.

import type { Proposal } from "../domain/candidate.js";
import { groupBy, unique } from "../domain/collections.js";
import { ReqfuseError } from "../domain/errors.js";
import type { Statement } from "../domain/statement.js";
import { plural } from "../domain/wording.js";
import { textKey } from "../text/same-text.js";
import { type Candidate, undecided } from "./candidate.js";
import type { Review } from "./review.js";
import { membersOf, type State } from "./state.js";
import { wordingOf } from "./wording.js";

/** A candidate that a decision makes from statements. Its details are its lead's. */
export type NewCandidate = Pick<Candidate, "id" | "key" | "control" | "text" | "statements"> & { lead: string };

export const newCandidate = ({ review }: State, lead: Statement, statements: string[]): NewCandidate => ({
  id: review.newId(lead.control),
  key: crypto.randomUUID(),
  control: lead.control,
  text: lead.text,
  lead: lead.id,
  statements,
});

export function requireMembers({ id, statements }: Candidate, wanted: string[]): void {
  const members = new Set(statements);
  const unknown = wanted.find((statement) => !members.has(statement));
  if (unknown) throw new ReqfuseError(`${id} has no statement "${unknown}".`, { candidate: id });
}

/** Tests whether a statement needs no reading: it has one of the candidate's own texts, or a model found it covered. */
export function coverageTest(state: State, candidate: Candidate): (statement: Statement) => boolean {
  const { text, proposedText, versions } = candidate;
  const texts = [text, proposedText, wordingOf(state, candidate).text, ...versions.map((version) => version.text)];
  const [keys, covered] = [new Set(texts.map(textKey)), new Set(candidate.covered)];
  return (statement) => covered.has(statement.id) || statement.text === text || keys.has(textKey(statement.text));
}

/** A candidate for each text among its statements that nobody has read. `text` is a wording that it is being given. */
export function unreadVariants(
  state: State,
  candidate: Candidate,
  { dismissed = [], text }: { dismissed?: string[]; text?: string },
): NewCandidate[] {
  requireMembers(candidate, dismissed);
  const isCovered = coverageTest(state, candidate);
  const known = new Set([...candidate.accountedFor, ...dismissed]);
  const members = membersOf(state, candidate).filter((member) => !isCovered(member));
  const byText = groupBy(members, (member) => textKey(member.text));
  byText.delete(textKey(text ?? ""));
  return [...byText.values()].flatMap((same) => {
    const [lead] = same;
    const ids = same.map(({ id }) => id);
    return lead && !ids.some((id) => known.has(id)) ? newCandidate(state, lead, ids) : [];
  });
}

export interface WithVariants {
  variants: NewCandidate[];
}

/** The variants go to the tail of the queue, and stay members of the candidate. */
export function spinOff(review: Review, candidate: Candidate, decision: WithVariants & { dismissed?: string[] }): void {
  for (const variant of decision.variants) {
    Object.assign(branch(review, candidate, variant), { neighbour: candidate.id, spunOff: true });
    candidate.accountedFor.push(...variant.statements);
  }
  candidate.accountedFor.push(...(decision.dismissed ?? []));
}

export const branch = (review: Review, { origin }: Candidate, part: NewCandidate): Candidate =>
  addCandidate(review, { ...part, origin: origin === "model" ? origin : "text", verdicts: [] });

/** Statements that joined the candidate after the decision made it are stored as a proposal under the same id. */
export function addCandidate(review: Review, proposal: Proposal): Candidate {
  const { statements = [], covered } = review.candidates.get(proposal.id) ?? {};
  const candidate = undecided({ ...proposal, covered, statements: unique([...proposal.statements, ...statements]) });
  review.candidates.set(candidate.id, candidate);
  return candidate;
}

export const variantIds = ({ variants }: WithVariants): string[] => variants.map(({ id }) => id);

/** For a decision's description. */
export const variantsLeft = (decision: WithVariants): string =>
  decision.variants.length === 0
    ? ""
    : `; ${plural(decision.variants.length, "other wording")} moved to the end of the queue (${variantIds(decision).join(", ")})`;
