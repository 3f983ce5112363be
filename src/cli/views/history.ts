import type { HistoryEntry } from "../../ranking/detail.js";

export const historyLine = ({ number, at, by, summary, undone }: HistoryEntry): string =>
  `${String(number).padStart(4)}  ${at.slice(0, 16).replace("T", " ")}Z  ${by}  ${summary}${undone ? "  (undone)" : ""}`;
