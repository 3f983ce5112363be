import type { Flag, Implementation, Priority, Proposal, Status } from "../domain/candidate.js";
import { describeSource } from "../domain/reuse.js";
import type { Section } from "../domain/sections.js";
import { allExcluded, claimedControls, traceOf } from "../review/applicability.js";
import { changesUnder } from "../review/basis.js";
import { type Candidate, isUnread, requirementOf } from "../review/candidate.js";
import { isNew, isOutdated, type State } from "../review/state.js";
import { scopeOf, wordingOf } from "../review/wording.js";
import { validityOf } from "./evidence.js";
import { type Ballot, supportOf } from "./votes.js";

const EVEN_CHANCE = 0.5;

export interface QueueItem {
  id: string;
  /** Globally unique, unlike the id. */
  key: string;
  /** The control that it is filed under, or `NO_CONTROL`. */
  control: string;
  /** All that it answers. For a requirement, those that it traces to. */
  controls: string[];
  elements: string[];
  threats: string[];
  severity: Priority | null;
  severityReason: string | null;
  text: string;
  score: number;
  status: Status;
  lead: string | null;
  statements: string[];
  /** From 1. */
  rank: number;
  section: Section;
  title: string | null;
  support: { yes: number; cast: number };
  validity: number | null;
  flags: Flag[];
  origin: Proposal["origin"];
  /** Set if it came from another system's baseline: which requirement that was, and whether a model finds that it fits. */
  reused?: { from: string; fits: boolean | null };
  /** Set while it is accepted. */
  requirement: string | null;
  /** It was a requirement, and is needed no longer. Its status is `rejected`. */
  retired: boolean;
  stale: boolean;
  /** Unread, and first drafted by the latest redraft of its control. */
  isNew: boolean;
  /** The one that it is a duplicate of, the accepted candidate that it resembles, or else its neighbour. */
  related: string | null;
  priority: Priority | null;
  owner: string | null;
  implementation: Implementation | null;
}

/** A merger that read all controls together saw the accepted wordings too, and its verdict is on the whole candidate. */
export const wasCompared = ({ origin, severity }: Pick<QueueItem, "origin" | "severity">): boolean =>
  origin === "model" && severity !== null;

/** Where it stands unless it resembles a requirement. */
function sectionOf(state: State, candidate: Candidate, validity: number | null): Section {
  if (!isUnread(candidate)) return "main";
  const { controls, severity } = scopeOf(state, candidate);
  if (allExcluded(state, controls)) return "excluded";
  if (isOutdated(state, candidate)) return "outdated";
  if (candidate.status === "deferred") return "deferred";
  if (candidate.spunOff) return "variant";
  if (controls.length === 0 && !state.openScope) return "unfiled";
  const isDoubted =
    wasCompared({ origin: candidate.origin, severity: severity?.level ?? null }) && (validity ?? 1) < EVEN_CHANCE;
  return isDoubted ? "doubted" : "main";
}

function controlsOf(state: State, candidate: Candidate): string[] {
  if (candidate.status === "accepted") return traceOf(state, candidate);
  return candidate.duplicates.length > 0 ? claimedControls(state, candidate) : scopeOf(state, candidate).controls;
}

/** A candidate's item, but for what depends on the others: its score, its rank and what it resembles. */
export function unrankedItem(
  state: State,
  candidate: Candidate,
  { ballot, flags, neighbour }: { ballot: Ballot; flags: Flag[]; neighbour: string | undefined },
): QueueItem {
  const { elements, threats, severity } = scopeOf(state, candidate);
  const { text, title } = wordingOf(state, candidate);
  const validity = validityOf(candidate.verdicts);
  const related = candidate.duplicateOf ?? neighbour ?? null;
  return {
    id: candidate.id,
    key: candidate.key,
    control: candidate.control,
    controls: controlsOf(state, candidate),
    elements,
    threats,
    severity: severity?.level ?? null,
    severityReason: severity?.reason ?? null,
    text,
    score: Number.NaN,
    status: candidate.status,
    lead: candidate.lead,
    statements: candidate.statements,
    rank: 0,
    section: sectionOf(state, candidate, validity),
    title,
    support: supportOf(ballot),
    validity,
    flags: candidate.status === "accepted" ? [] : flags,
    origin: candidate.origin,
    reused: candidate.source && {
      from: describeSource(candidate.source),
      fits: candidate.source.adaptation?.fits ?? null,
    },
    requirement: requirementOf(candidate) ?? null,
    retired: candidate.decided?.retired === true,
    stale: changesUnder(state, candidate).length > 0,
    isNew: isUnread(candidate) && isNew(state, candidate),
    related: related === candidate.id ? null : related,
    priority: candidate.priority ?? null,
    owner: candidate.owner ?? null,
    implementation: candidate.implementation ?? null,
  };
}
