import { placeOf } from "../../domain/description.js";
import type { CandidateDetail } from "../../ranking/detail.js";
import { bold, dim, type OutputLine, wrapped } from "../output.js";
import { historyLine } from "./history.js";
import { describeFlag, headline } from "./queue.js";

const part = (title: string, lines: OutputLine[]): OutputLine[] =>
  lines.length === 0 ? [] : ["", bold(title), ...lines];
const entry = (label: string, text: string): OutputLine[] => [dim(`  ${label}`), ...wrapped(text, 4)];

export function candidateView(candidate: CandidateDetail): OutputLine[] {
  const { priority, owner, implementation, verification, lead } = candidate;
  const fields = Object.entries({ verification, priority, owner, implementation }).filter(([, value]) => value);
  return [
    bold(headline(candidate)),
    ...wrapped(candidate.text, 2),
    ...fields.flatMap(([name, value]) => wrapped(`${name}: ${value}`, 2).map(dim)),
    ...part(
      "Changed since it was accepted",
      candidate.changes.flatMap(({ summary, after }) => entry(summary, after ?? "(gone)")),
    ),
    ...part(
      "Control",
      candidate.controls.flatMap(({ id, text }) => entry(id, text)),
    ),
    ...part(
      "Flags",
      candidate.flags.map((flag) => `  ${describeFlag(flag)}`),
    ),
    ...part(
      "Verdicts",
      candidate.verdicts.flatMap(({ by, validity, reason }) => entry(`${by}, validity ${validity}`, reason)),
    ),
    ...part(
      "Statements",
      candidate.members.flatMap(({ id, run, text, adds, outdated }) => {
        const added = adds.map(({ start, end }) => text.slice(start, end)).join(", ");
        const label = [id, run, id === lead && "lead", outdated && "earlier version", added && `adds: ${added}`];
        return entry(label.filter(Boolean).join("  "), text);
      }),
    ),
    ...part(
      "Cited passages",
      candidate.passages.flatMap((passage) => entry(placeOf(passage), passage.text)),
    ),
    ...part("History", candidate.history.map(historyLine)),
  ];
}
