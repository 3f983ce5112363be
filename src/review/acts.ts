import { blankName, blanksIn, parameterNamed, restoreBlanks } from "../domain/blanks.js";
import { groupBy, unique } from "../domain/collections.js";
import type { Act, ActOf, DecisionRequest, NewCandidate, RequestOf } from "../domain/decision.js";
import { ReqfuseError } from "../domain/errors.js";
import { formatList } from "../domain/wording.js";
import { sameText, textKey } from "../text/same-text.js";
import { type Candidate, traceOf } from "./candidate.js";
import { exclusionOf, hasDrafts, modelsExclusion } from "./coverage.js";
import { changesUnder, controlTextOf, groundsAsRead, groundsRenewed } from "./grounds.js";
import { olderFirst } from "./ids.js";
import {
  candidateNamed,
  controlNamed,
  editionOf,
  isCurrent,
  isOutdated,
  membersOf,
  parametersOf,
  type State,
  unfilledVerificationOf,
  wordingOf,
} from "./state.js";

type Request = Exclude<DecisionRequest, { kind: "undo" }>;
type CandidateRequest = Extract<Request, { candidate: string }>;

/** Checks a request against the project as it stands, resolves its ids, and works out what replaying it will need. */
export function actOn(state: State, request: Request): Act {
  switch (request.kind) {
    case "parameter":
      requireBlank(state, request.name);
      return request;
    case "applicable":
      return { ...request, control: controlNamed(state, request.control).id };
    case "not-applicable":
      return exclude(state, request);
    case "add": {
      const { id } = controlNamed(state, request.control);
      requireApplicable(state, id);
      const candidate = state.review.newId(id);
      const grounds = { controls: { [id]: controlTextOf(state, id) }, passages: [], parameters: {} };
      return { ...request, candidate, requirement: state.review.requirementFor(candidate), grounds };
    }
    default: {
      const { seenText, ...rest } = request;
      const candidate = candidateNamed(state, request.candidate);
      if (seenText !== undefined && seenText !== wordingOf(state, candidate)) {
        throw new ReqfuseError(`The wording of ${candidate.id} has changed. Read it again before you decide.`, {
          code: "conflict",
        });
      }
      return actOnCandidate(state, candidate, withBlanks(state, candidate, { ...rest, candidate: candidate.id }));
    }
  }
}

function withBlanks(state: State, candidate: Candidate, request: CandidateRequest): CandidateRequest {
  if (request.kind !== "accept" && request.kind !== "edit") return request;
  const restored = (edited: string | undefined, wording = ""): string | undefined =>
    edited && restoreBlanks(edited, wording, parametersOf(state));
  const text = restored(request.text, candidate.text);
  if (request.kind === "accept") return { ...request, text };
  return { ...request, text, verification: restored(request.verification, unfilledVerificationOf(state, candidate)) };
}

function actOnCandidate(state: State, candidate: Candidate, request: CandidateRequest): Act {
  switch (request.kind) {
    case "accept": {
      requireApplicable(state, candidate.control);
      const requirement = state.review.requirementFor(candidate.id);
      const variants = variantsLacking(state, candidate, request.text);
      return { ...request, requirement, grounds: groundsAsRead(state, candidate, request.text), variants };
    }
    case "reject":
      return { ...request, reopened: candidate.duplicates.map(({ id }) => id) };
    case "edit": {
      if (!request.text && !request.title && !request.verification)
        refuse("An edit needs a text, a title or a verification.");
      const reworded = request.text !== undefined && candidate.status === "accepted";
      return { ...request, variants: reworded ? variantsLacking(state, candidate, request.text) : [] };
    }
    case "set":
      if ([request.priority, request.owner, request.implementation].every((value) => value === undefined)) {
        refuse("Say what to set: a priority, an owner or an implementation status.");
      }
      return request;
    case "duplicate-of":
      requireApplicable(state, candidate.control);
      return {
        ...request,
        other: originalFor(state, candidate, request.other).id,
        controlText: controlTextOf(state, candidate.control),
      };
    case "merge": {
      const other = partnerFor(state, candidate, request.other);
      const pair = [candidate, other].sort(olderFirst);
      return {
        ...request,
        other: other.id,
        retired: pair.every(({ status }) => status === "accepted") ? pair[1]?.requirement : undefined,
      };
    }
    case "split":
      return split(state, candidate, request);
    case "lead":
      requireMembers(candidate, [request.statement]);
      return { ...request, text: followsLead(candidate) ? state.statements.get(request.statement)?.text : undefined };
    case "confirm":
      if (changesUnder(state, candidate).length === 0)
        refuse(`${candidate.id} is not a stale requirement, so there is nothing to confirm.`);
      return { ...request, grounds: groundsRenewed(state, candidate) };
    default:
      return request;
  }
}

function refuse(message: string): never {
  throw new ReqfuseError(message);
}

const followsLead = ({ worded, lead }: Candidate): boolean => !worded && lead !== null;

function requireBlank(state: State, name: string): void {
  if (parameterNamed(state.parameters, name) !== undefined)
    refuse(`"${name}" is set in reqfuse.yaml, which wins. Change it there.`);
  const texts = [...state.review.candidates.values(), ...state.statements.values()].flatMap(
    ({ text, verification = "" }) => [text, verification],
  );
  const blanks = unique(texts.filter((text) => text.includes("[[")).flatMap(blanksIn));
  if (!blanks.includes(blankName(name)))
    refuse(`No wording has the blank [[${name}]]. The blanks are: ${formatList(blanks.sort(), 30) || "none"}.`);
}

function requireMembers({ id, statements }: Candidate, wanted: string[]): void {
  const stranger = wanted.find((statement) => !statements.includes(statement));
  if (stranger) refuse(`${id} has no statement "${stranger}". "reqfuse show ${id}" lists those that it has.`);
}

/** A candidate for each member's wording that nobody has read, and that no model has found covered. */
function variantsLacking(state: State, candidate: Candidate, text = candidate.text): NewCandidate[] {
  const known = new Set([...candidate.spunOff, ...(candidate.covered ?? [])]);
  const outdated = isOutdated(state, candidate);
  const unread = membersOf(state, candidate).filter(
    (member) =>
      !known.has(member.id) &&
      !sameText(member.text, candidate.text) &&
      !sameText(member.text, text) &&
      (outdated || isCurrent(state, member)),
  );
  return Array.from(groupBy(unread, (member) => textKey(member.text)).values(), (same) => ({
    id: state.review.newId(candidate.control),
    text: same[0]?.text ?? "",
    lead: same[0]?.id ?? "",
    statements: same.map(({ id }) => id),
  }));
}

function originalFor(state: State, candidate: Candidate, id: string): Candidate {
  const named = candidateNamed(state, id);
  const original = state.review.find(named.duplicateOf ?? "") ?? named;
  if (original === candidate) refuse(`${candidate.id} cannot be a duplicate of itself, or of its own duplicate.`);
  if (original.status === "rejected")
    refuse(`${original.id} is rejected. Reject ${candidate.id} too, or reopen ${original.id} first.`);
  return original;
}

function partnerFor(state: State, candidate: Candidate, id: string): Candidate {
  const other = candidateNamed(state, id);
  if (other === candidate) refuse(`${candidate.id} and ${id} are the same candidate.`);
  if (other.control !== candidate.control) {
    refuse(
      `${candidate.id} and ${other.id} are under different controls. Mark one as duplicate-of the other, which traces it to both.`,
    );
  }
  const duplicate = [candidate, other].find(({ status }) => status === "duplicate");
  if (duplicate) refuse(`${duplicate.id} is marked as a duplicate. Reopen it before you merge it.`);
  return other;
}

/** The lead's part keeps the id, whichever part was named. */
function split(state: State, candidate: Candidate, request: RequestOf<"split">): ActOf<"split"> {
  requireMembers(candidate, request.statements);
  const named = unique(request.statements);
  const leaving = named.includes(candidate.lead ?? "")
    ? candidate.statements.filter((id) => !named.includes(id))
    : named;
  const [lead] = membersOf(state, { statements: leaving });
  if (!lead) refuse(`That is all of ${candidate.id}. Name only the statements that are to leave it.`);
  const part = { id: state.review.newId(candidate.control), text: lead.text, lead: lead.id, statements: leaving };
  // A merger's wording covered the statements that now leave.
  return {
    ...request,
    part,
    text: followsLead(candidate) ? state.statements.get(candidate.lead ?? "")?.text : undefined,
  };
}

/** A requirement that traces to an excluded control would overrule the exclusion without a word. */
function requireApplicable(state: State, control: string): void {
  const ruling = exclusionOf(state, control);
  if (ruling)
    refuse(
      `${ruling.by} ruled that ${control} does not apply. Rule it applicable before you trace a requirement to it.`,
    );
}

function exclude(state: State, request: RequestOf<"not-applicable">): ActOf<"not-applicable"> {
  const { id, text } = controlNamed(state, request.control);
  for (const candidate of state.review.candidates.values()) {
    if (candidate.status === "accepted" && traceOf(candidate).includes(id)) {
      refuse(`${candidate.requirement} traces to ${id}. Reject it before you rule the control not applicable.`);
    }
  }
  const reason = request.reason ?? modelsExclusion(state, id);
  if (!reason) refuse(`Give the reason why ${id} does not apply. An auditor will ask for it.`);
  return { ...request, reason, controlText: text, edition: editionOf(state, id), overrules: hasDrafts(state, id) };
}
