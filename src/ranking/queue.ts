import type { Flag, Implementation, Priority, Proposal, Status } from "../domain/candidate.js";
import { describeSource } from "../domain/reuse.js";
import { SECTIONS, type Section } from "../domain/sections.js";
import { IGNORED, type VoteTable } from "../domain/votes.js";
import { type FuseOptions, type Fusion, fuse } from "../fusion/fuse.js";
import { displayOrder } from "../fusion/order.js";
import { allExcluded, claimedControls, traceOf } from "../review/applicability.js";
import { changesUnder } from "../review/basis.js";
import { type Candidate, isUnread, requirementOf } from "../review/candidate.js";
import { isNew, isOutdated, type State } from "../review/state.js";
import { scopeOf, wordingOf } from "../review/wording.js";
import { evidenceOf, validityOf } from "./evidence.js";
import type { Inspector } from "./inspector.js";
import { withSeverity } from "./risk.js";
import { supportAt, voteTableOf } from "./votes.js";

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
  stale: boolean;
  /** Unread, and first drafted by the latest redraft of its control. */
  isNew: boolean;
  /** The one that it is a duplicate of, the accepted candidate that it resembles, or else its neighbour. */
  related: string | null;
  priority: Priority | null;
  owner: string | null;
  implementation: Implementation | null;
}

export interface Ranking {
  /** Best first. */
  items: QueueItem[];
  /** In the order that the candidates were made, not that of `items`. */
  table: VoteTable;
  fusion: Fusion;
}

/** Fuses the votes, with the evidence and whatever the decisions teach, and orders the queue. */
export function rank(state: State, inspector: Inspector, options: FuseOptions): Ranking {
  const candidates = [...state.review.candidates.values()];
  const flags = candidates.map((candidate) => inspector.flagsOf(candidate));
  const evidence = Float64Array.from(candidates, ({ verdicts }, row) => evidenceOf({ verdicts, flags: flags[row] }));
  const table = { ...voteTableOf(state, candidates), evidence };
  // People write down only what they want, so learning from what no run drafted would count against every run alike.
  const labels = table.labels.map((label, row) => (candidates[row]?.statements.length ? label : IGNORED));
  const fusion = fuse({ ...table, labels }, options);
  const resemblances = inspector.resemblances(candidates);

  const sections = new Map(Object.keys(SECTIONS).map((section) => [section, [] as QueueItem[]]));
  const keys = candidates.map(({ proposedText, control }) => proposedText + control);
  const scopes = candidates.map((candidate) => scopeOf(state, candidate));
  const scores = scopes.map(({ severity }, row) => withSeverity(fusion, fusion.scores[row] ?? 0, severity?.level));
  for (const row of displayOrder(scores, keys)) {
    const [candidate, scope] = [candidates[row], scopes[row]];
    if (!candidate || !scope) continue;
    const { controls, elements, threats, severity } = scope;
    const { text, title } = wordingOf(state, candidate);
    const neighbour = candidate.neighbour === undefined ? undefined : state.review.find(candidate.neighbour);
    const match = isUnread(candidate) && !candidate.spunOff ? resemblances.get(candidate.text) : undefined;
    // A merger found that it differs from its neighbour, so their likeness is no reason to sink it.
    // Nor does a near copy sink, since the few words that differ may be the point. Both are still shown side by side.
    // A merger that read all controls together saw the accepted wordings too, and its verdict is on the whole candidate.
    const wasCompared = candidate.origin === "model" && severity !== null;
    const validity = validityOf(candidate.verdicts);
    const section = sectionOf(state, candidate, {
      controls,
      resembles: !!match && !match.mayDiffer && match.original !== neighbour && !wasCompared,
      doubted: wasCompared && (validity ?? 1) < EVEN_CHANCE,
    });
    const related = candidate.duplicateOf ?? (match?.original ?? neighbour)?.id;
    sections.get(section)?.push({
      id: candidate.id,
      key: candidate.key,
      control: candidate.control,
      controls:
        candidate.status === "accepted"
          ? traceOf(state, candidate)
          : candidate.duplicates.length > 0
            ? claimedControls(state, candidate)
            : controls,
      elements,
      threats,
      severity: severity?.level ?? null,
      severityReason: severity?.reason ?? null,
      text,
      score: scores[row] ?? 0,
      status: candidate.status,
      lead: candidate.lead,
      statements: candidate.statements,
      rank: 0,
      section,
      title,
      support: supportAt(table, row),
      validity,
      flags: candidate.status === "accepted" ? [] : (flags[row] ?? []),
      origin: candidate.origin,
      reused: candidate.source && {
        from: describeSource(candidate.source),
        fits: candidate.source.adaptation?.fits ?? null,
      },
      requirement: requirementOf(candidate) ?? null,
      stale: changesUnder(state, candidate).length > 0,
      isNew: isUnread(candidate) && isNew(state, candidate),
      related: related === undefined || related === candidate.id ? null : related,
      priority: candidate.priority ?? null,
      owner: candidate.owner ?? null,
      implementation: candidate.implementation ?? null,
    });
  }

  const items = [...sections.values()].flat();
  items.forEach((item, index) => {
    item.rank = index + 1;
  });
  return { items, table, fusion };
}

function sectionOf(
  state: State,
  candidate: Candidate,
  { controls, resembles, doubted }: { controls: string[]; resembles: boolean; doubted: boolean },
): Section {
  if (!isUnread(candidate)) return "main";
  if (allExcluded(state, controls)) return "excluded";
  if (isOutdated(state, candidate)) return "outdated";
  if (candidate.status === "deferred") return "deferred";
  if (candidate.spunOff) return "variant";
  if (resembles) return "resembling";
  if (controls.length === 0 && !state.openScope) return "unfiled";
  return doubted ? "doubted" : "main";
}
