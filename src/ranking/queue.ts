import type { Flag, Implementation, Priority, Proposal, Status } from "../domain/candidate.js";
import { SECTIONS, type Section } from "../domain/sections.js";
import type { VoteTable } from "../domain/votes.js";
import { type FuseOptions, type Fusion, fuse } from "../fusion/fuse.js";
import { displayOrder } from "../fusion/order.js";
import { type Candidate, isUnread } from "../review/candidate.js";
import { exclusionOf } from "../review/coverage.js";
import { changesUnder } from "../review/grounds.js";
import { isOutdated, type State, titleOf, wordingOf } from "../review/state.js";
import { evidenceOf, validityOf } from "./evidence.js";
import type { Inspector } from "./inspector.js";
import { supportAt, voteTableOf } from "./votes.js";

export interface QueueItem {
  id: string;
  control: string;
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
  /** Set while it is accepted. */
  requirement: string | null;
  stale: boolean;
  /** The accepted candidate that it resembles or is a variant of, or the one that it is a duplicate of. */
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
  const fusion = fuse(table, options);
  const resemblances = inspector.resemblances(candidates);

  const sections = new Map(Object.keys(SECTIONS).map((section) => [section, [] as QueueItem[]]));
  const keys = candidates.map(({ proposedText, control }) => proposedText + control);
  for (const row of displayOrder(fusion.scores, keys)) {
    const candidate = candidates[row];
    if (!candidate) continue;
    const resembled = isUnread(candidate) && !candidate.variantOf ? resemblances.get(candidate.text) : undefined;
    const section = sectionOf(state, candidate, resembled !== undefined);
    const related = candidate.duplicateOf ?? candidate.variantOf ?? resembled?.id;
    sections.get(section)?.push({
      id: candidate.id,
      control: candidate.control,
      text: wordingOf(state, candidate),
      score: fusion.scores[row] ?? 0,
      status: candidate.status,
      lead: candidate.lead,
      statements: candidate.statements,
      rank: 0,
      section,
      title: titleOf(state, candidate),
      support: supportAt(table, row),
      validity: validityOf(candidate.verdicts),
      flags: candidate.status === "accepted" ? [] : (flags[row] ?? []),
      origin: candidate.origin,
      requirement: candidate.status === "accepted" ? (candidate.requirement ?? null) : null,
      stale: changesUnder(state, candidate).length > 0,
      related: related === undefined ? null : (state.review.find(related)?.id ?? null),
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

function sectionOf(state: State, candidate: Candidate, resembles: boolean): Section {
  if (!isUnread(candidate)) return "main";
  const { control } = candidate;
  if (state.controls.get(control)?.scope === "removed" || exclusionOf(state, control)) return "excluded";
  if (isOutdated(state, candidate)) return "outdated";
  if (candidate.status === "deferred") return "deferred";
  if (candidate.variantOf) return "variant";
  return resembles ? "resembling" : "main";
}
