import { PRIORITIES } from "../domain/candidate.js";
import { groupBy, unique } from "../domain/collections.js";
import type { Specification } from "../domain/specification.js";
import { plural } from "../domain/wording.js";
import { unsettledIn } from "../specification/readiness.js";
import { joined } from "../text/plain-text.js";
import { catalogName, standingOf } from "./control-record.js";

export const DOCUMENT_TITLE = "Security requirements specification";

export const documentName = ({ system }: Specification): string => joined([DOCUMENT_TITLE, system.title], ": ");

export const dayOf = (time: string): string => time.slice(0, "YYYY-MM-DD".length);

const countOf = <Item>(items: Item[], test: (item: Item) => boolean): number => items.filter(test).length;

/** Such as "4 in all: 3 high, 1 low". Kinds with a count of 0 are left out. */
function breakdown(total: number, counts: [kind: string, count: number][]): string {
  const parts = counts.filter(([, count]) => count > 0).map(([kind, count]) => `${count} ${kind}`);
  return total === 0 ? "None" : `${total} in all: ${parts.join(", ")}`;
}

export function summaryFacts(specification: Specification): Record<string, string> {
  const { system, updatedAt, requirements, controls } = specification;
  const { candidates, accepted, rejected, duplicates: duplicate, deferred, open } = specification.review;
  const byPriority = [...PRIORITIES, null].map((priority): [string, number] => [
    priority ?? "with no priority",
    countOf(requirements, (requirement) => requirement.priority === priority),
  ]);
  const byStanding = unique(controls.map(standingOf))
    .sort()
    .map((standing): [string, number] => [
      standing.toLowerCase(),
      countOf(controls, (control) => standingOf(control) === standing),
    ]);
  return {
    System: system.title,
    Description: joined([system.files.join(", "), system.version && `version ${system.version}`], ", "),
    Catalogue: joined(unique(controls.map(catalogName)), "; "),
    "As of": dayOf(updatedAt),
    Requirements: breakdown(requirements.length, byPriority),
    Controls: breakdown(controls.length, byStanding),
    Candidates: breakdown(candidates, Object.entries({ accepted, rejected, duplicate, deferred, open })),
  };
}

/** What a reader must know before relying on the specification, by topic. Empty when nothing is outstanding. */
export function outstandingFacts(specification: Specification): Record<string, string> {
  const { unread, ...listed } = unsettledIn(specification);
  const [stale, blank] = [listed.stale.length, listed.blanks.length];
  const [uncovered, unconfirmed] = [listed.uncovered.length, listed.unconfirmed.length];
  const topics: [topic: string, count: number, text: string][] = [
    [
      "Stale",
      stale,
      `${plural(stale, "requirement")} accepted before a change to the description, the catalogue or a parameter, and not confirmed since.`,
    ],
    ["Values to set", blank, `${plural(blank, "requirement")} with a value that nobody has given yet.`],
    ["Not covered", uncovered, `${plural(uncovered, "control")} with neither a requirement nor an exclusion.`],
    ["Unconfirmed", unconfirmed, `${plural(unconfirmed, "control")} excluded on the word of models alone.`],
    [
      "Left unread",
      unread,
      `${unread} of ${plural(specification.review.candidates, "candidate")} unread or deferred. Valid requirements may be among them.`,
    ],
  ];
  return Object.fromEntries(topics.filter(([, count]) => count > 0).map(([topic, , text]) => [topic, text]));
}

export function productionFacts({ production, requirements, project }: Specification): Record<string, string> {
  const models = [...groupBy(production.runs, ({ model }) => model)];
  return {
    "Drafted by": models.map(([model, runs]) => `${model} (${plural(runs.length, "run")})`).join(", "),
    Drafts: String(production.statements),
    Excerpts: production.excerpted ? `${plural(production.excerpted, "answer")} saw only part of the description` : "",
    "Merged by": production.mergers.map((merger) => (merger === "text" ? "text similarity" : merger)).join(", "),
    Critics: production.critics.join(", "),
    "Ranked by": production.method,
    "Accepted by": unique(requirements.map(({ acceptedBy }) => acceptedBy)).join(", "),
    Project: project,
  };
}
