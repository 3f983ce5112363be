import type { HistoryEntry } from "../../review/history.js";
import { dim, type OutputLine, wrapped } from "../output.js";

export const timeText = (at: string): string => `${at.slice(0, 16).replace("T", " ")}Z`;

/** With the words that the decision was made on, whatever has become of them since. */
export function historyLines(entry: HistoryEntry): OutputLine[] {
  const { number, at, by, summary, undone } = entry;
  const decidedOn = "wording" in entry && entry.kind !== "edit" ? [entry.wording.text] : [];
  const changed = entry.kind === "parameter" ? entry.changes.map(({ after }) => after.text) : [];
  return [
    `${String(number).padStart(4)}  ${timeText(at)}  ${by}  ${summary}${undone ? "  (undone)" : ""}`,
    ...[...decidedOn, ...changed].flatMap((text) => wrapped(`“${text}”`, 6).map(dim)),
  ];
}
