import type { Flag } from "../../domain/candidate.js";
import { SECTIONS } from "../../domain/sections.js";
import { namesIn, type SystemModel } from "../../domain/system-model.js";
import type { QueueItem } from "../../ranking/queue.js";
import { shownStatus } from "../../review/candidate.js";
import { joined } from "../../text/plain-text.js";
import { bold, dim, type OutputLine, wrapped } from "../output.js";

export const describeFlag = ({ kind, detail }: Flag): string => `${kind.replace("-", " ")} "${detail}"`;

export function headline(item: Omit<QueueItem, "controls">): string {
  const { id, support, score, status, requirement, stale, related, origin } = item;
  const relation = status === "duplicate" ? "of" : item.section === "resembling" ? "resembles" : "compare with";
  return [
    id,
    support.cast > 0 && `${support.yes}/${support.cast} runs`,
    `score ${score.toFixed(2)}`,
    origin === "team" && !item.reused && "the team's own",
    item.reused && `from ${item.reused.from}`,
    item.reused?.fits === false && status !== "accepted" && "may not fit",
    status !== "open" && [shownStatus(item), requirement].filter(Boolean).join(" as "),
    item.severity && `${item.severity} severity`,
    stale && "STALE",
    item.isNew && "new",
    related && status !== "accepted" && status !== "rejected" && `${relation} ${related}`,
  ]
    .filter(Boolean)
    .join("  ");
}

/** Its elements and threats by name, and why it has its severity. */
export function riskLines(
  item: Omit<QueueItem, "controls">,
  nameOf: (id: string) => string,
  indent: number,
): OutputLine[] {
  const parts = {
    elements: item.elements.map(nameOf).join(", "),
    threats: item.threats.map(nameOf).join("; "),
    severity: joined([item.severity, item.severityReason], ": "),
  };
  return Object.entries(parts).flatMap(([name, text]) => (text ? wrapped(`${name}: ${text}`, indent).map(dim) : []));
}

export function queueView(items: QueueItem[], system: SystemModel): OutputLine[] {
  const nameOf = namesIn(system);
  return items.flatMap((item, index) => [
    ...(item.section === (items[index - 1]?.section ?? "main") ? [] : ["", bold(`── ${SECTIONS[item.section]} ──`)]),
    bold(`${String(item.rank).padStart(4)}. ${headline(item)}`),
    ...wrapped(item.text, 6),
    ...riskLines(item, nameOf, 6),
    ...item.flags.map((flag) => dim(`      ! ${describeFlag(flag)}`)),
  ]);
}
