import type { Proposal } from "../domain/candidate.js";
import { groupBy, unique } from "../domain/collections.js";
import { digest } from "../domain/digest.js";
import type { Alias, StoredStatement } from "../domain/records.js";
import type { Statement } from "../domain/statement.js";
import type { Candidate } from "../review/candidate.js";
import { olderFirst } from "../review/ids.js";
import type { Review } from "../review/review.js";
import { membersOf } from "../review/state.js";
import { type Pooled, pooledDetails, withLinksOf } from "./pooled-details.js";
import type { Group, MergerKind, Settled } from "./task.js";

/** A new proposal gets its key when it is stored. */
export type Unkeyed = Omit<Proposal, "key">;

/** One control, or all of them, as a merger meets it. */
export interface Slice {
  /** Across controls, a model's earlier candidates stay as they are and can only be joined, so that adding a run is cheap. */
  acrossControls: boolean;
  isCurrent(statement: StoredStatement): boolean;
  statements: ReadonlyMap<string, StoredStatement>;
  proposals: ReadonlyMap<string, Proposal>;
  review: Review;
}

/** The statements that are in no candidate: a run is still at work on their control, or was killed. */
export function unplaced(
  statements: Slice["statements"],
  groups: Iterable<{ statements: string[] }>,
): StoredStatement[] {
  const placed = new Set<string>();
  for (const group of groups) for (const id of group.statements) placed.add(id);
  return placed.size === statements.size ? [] : [...statements.values()].filter(({ id }) => !placed.has(id));
}

/** A digest of what there is to merge under a control, or undefined if there is nothing. */
export function passInput({
  statements,
  proposals,
  isCurrent,
}: Omit<Slice, "review" | "acrossControls">): string | undefined {
  const drafts = [...statements.values()].filter(isCurrent);
  const written = [...proposals.values()].filter(({ origin }) => origin === "team");
  return drafts.length === 0 ? undefined : digest([...drafts, ...written].map(({ id }) => id).sort());
}

interface Division {
  /** The candidates that the merger may take apart. */
  loose: Candidate[];
  settled: Settled[];
  /** The statements for it to place: those of the loose candidates, and those that have none yet. */
  statements: StoredStatement[];
}

/**
 * What a merger may regroup. It never touches a candidate that a decision names, nor one that shares a bundled
 * statement with such a candidate, nor what people wrote, nor what an earlier edition drafted. The text merger also
 * leaves a model's work alone.
 */
export function divide(slice: Slice, merger: MergerKind): Division {
  const candidates = [...slice.review.candidates.values()];
  const isFixed = (candidate: Candidate): boolean =>
    slice.review.history.has(candidate.id) ||
    !(candidate.origin === "text" || (candidate.origin === merger && !slice.acrossControls)) ||
    !membersOf(slice, candidate).every(slice.isCurrent);

  const held = new Set(candidates.filter(isFixed).flatMap(({ statements }) => statements));
  const parts = groupBy(
    candidates,
    (candidate) => isFixed(candidate) || candidate.statements.some((id) => held.has(id)),
  );
  const [settled = [], loose = []] = [parts.get(true), parts.get(false)];

  const kept = new Set(settled.flatMap(({ statements }) => statements));
  const freed = new Set(loose.flatMap(({ statements }) => statements));
  return {
    loose,
    settled: settled.map((candidate) => ({
      id: candidate.id,
      text: candidate.text,
      statements: membersOf(slice, candidate),
    })),
    statements: [...slice.statements.values()].filter(({ id }) => freed.has(id) || !kept.has(id)),
  };
}

interface Placement {
  written: Unkeyed[];
  dropped: Proposal[];
  aliases: Alias[];
}

/**
 * Turns a merger's groups into changes to the stored proposals. The slice may have moved on while a model was
 * answering: statements decided since stay where they are, and any that the groups miss stand alone.
 */
export function place(slice: Slice, groups: Group[], merger: MergerKind): Placement {
  const { review } = slice;
  const { loose, statements } = divide(slice, merger);
  const looseIds = new Set(loose.map(({ id }) => id));
  const ordered = confinedTo(statements, groups);

  const homes = new Map<Group, string>();
  for (const group of ordered) {
    const target = review.find(group.joins ?? "");
    if (target && !looseIds.has(target.id)) homes.set(group, target.id);
  }
  const joining = new Set(homes.keys());

  // An old id passes to the group that has its lead, oldest first. A younger one that loses becomes an alias of it.
  const holders = groupBy(
    ordered.flatMap((group) => group.statements.map(({ id }) => ({ id, group }))),
    ({ id }) => id,
  );
  const aliases: Alias[] = [];
  for (const old of loose.toSorted(olderFirst)) {
    const members = new Set(old.statements);
    const shared = (group: Group): number => group.statements.filter(({ id }) => members.has(id)).length;
    const heirs = (holders.get(old.lead ?? "") ?? []).map(({ group }) => group).sort((a, b) => shared(b) - shared(a));
    const heir = heirs.find((group) => !homes.has(group));
    const target = heirs[0] && homes.get(heirs[0]);
    if (heir) homes.set(heir, old.id);
    else if (target) aliases.push({ id: old.id, control: old.control, target });
  }

  const pooled = (group: Group): Pooled => pooledDetails(group, (id) => (holders.get(id)?.length ?? 0) > 1);
  for (const group of ordered) if (!homes.has(group)) homes.set(group, review.newId(pooled(group).control));
  const written = new Map<string, Unkeyed>();
  for (const group of ordered) {
    const id = homes.get(group) as string;
    const { neighbour } = group;
    const fresh = proposalOf(group, {
      ...pooled(group),
      id,
      neighbour: typeof neighbour === "object" ? homes.get(neighbour) : neighbour,
    });
    const base = joining.has(group) ? (written.get(id) ?? joined(slice, fresh)) : fresh;
    const members = group.statements.map((statement) => statement.id);
    const covered = unique([
      ...(base.covered ?? []),
      ...(group.merger === "model" || joining.has(group) ? members : []),
    ]);
    written.set(id, {
      ...base,
      statements: unique([...base.statements, ...members]),
      covered: covered.length > 0 ? covered : undefined,
    });
  }
  return { written: [...written.values()], dropped: loose.filter(({ id }) => !written.has(id)), aliases };
}

/** A group as a proposal that has no members yet. */
function proposalOf(group: Group, links: Pooled & Pick<Proposal, "id" | "neighbour">): Unkeyed {
  const { text, lead, statements, merger: origin, details, verdict, flags } = group;
  return {
    text,
    lead: statements.length > 0 ? lead.id : null,
    statements: [],
    origin,
    verdicts: verdict ? [verdict] : [],
    flags,
    ...details,
    ...links,
  };
}

/**
 * The proposal that a group joins. If an earlier edition alone drafted it, its verdicts were on another description and
 * give way to the group's; so does its wording, unless a decision names it.
 */
function joined(slice: Slice, group: Unkeyed): Unkeyed {
  const target = slice.proposals.get(group.id);
  if (!target) return group;
  if (target.lead === null || membersOf(slice, target).some(slice.isCurrent))
    return slice.review.history.has(target.id) ? target : withLinksOf(group, target);
  return slice.review.history.has(target.id)
    ? { ...target, verdicts: group.verdicts }
    : { ...group, control: target.control, statements: target.statements };
}

/** The groups, holding all of these statements and no others, largest first. */
function confinedTo(statements: StoredStatement[], groups: Group[]): Group[] {
  const free = new Set(statements.map(({ id }) => id));
  const grouped = new Set(groups.flatMap((group) => group.statements.map(({ id }) => id)));
  const alone = (lead: Statement): Group => ({ text: lead.text, lead, statements: [lead], merger: "text" });
  const confined = groups.flatMap((group): Group[] => {
    const members = group.statements.filter(({ id }) => free.has(id));
    if (members.length === group.statements.length) return [group];
    if (group.joins) return members.length > 0 ? [{ ...group, statements: members }] : [];
    // The wording and the verdict were of statements that have left.
    const lead = free.has(group.lead.id) ? group.lead : members[0];
    return lead ? [{ ...alone(lead), statements: members }] : [];
  });
  return [...confined, ...statements.filter(({ id }) => !grouped.has(id)).map(alone)]
    .map((group) => ({ group, key: digest(group.text) }))
    .sort((a, b) => b.group.statements.length - a.group.statements.length || (a.key < b.key ? -1 : 1))
    .map(({ group }) => group);
}
