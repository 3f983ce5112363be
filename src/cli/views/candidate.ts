import { placeOf } from "../../domain/description.js";
import type { CandidateDetail } from "../../ranking/detail.js";
import { joined } from "../../text/plain-text.js";
import type { DiffPart } from "../../text/word-diff.js";
import { bold, dim, type OutputLine, wrapped } from "../output.js";
import { historyLines, timeText } from "./history.js";
import { parameterLine, suggestionLines } from "./parameters.js";
import { describeFlag, headline } from "./queue.js";

function part<Item>(title: string, items: Item[], linesOf: (item: Item) => OutputLine[]): OutputLine[] {
  return items.length === 0 ? [] : ["", bold(title), ...items.flatMap(linesOf)];
}

const entry = (label: string, text: string): OutputLine[] => [dim(`  ${label}`), ...wrapped(text, 4)];

/** As `git diff --word-diff` writes it. */
const diffLines = (diff: DiffPart[]): OutputLine[] => {
  const marked = diff.map(({ text, change }) => ({ same: text, added: `{+${text}+}`, removed: `[-${text}-]` })[change]);
  return wrapped(marked.join(""), 4).map(dim);
};

export function candidateView(candidate: CandidateDetail): OutputLine[] {
  const { title, rationale, verification, priority, owner, implementation, lead, neighbour } = candidate;
  const severity = joined([candidate.severity, candidate.severityReason], ": ");
  const fields = Object.entries({ title, rationale, verification, severity, priority, owner, implementation });
  return [
    bold(headline(candidate)),
    ...wrapped(candidate.text, 2),
    ...fields.flatMap(([name, value]) => (value ? wrapped(`${name}: ${value}`, 2).map(dim) : [])),
    ...part("Changed since it was accepted", candidate.changes, ({ summary, after }) =>
      entry(summary, after ?? "(gone)"),
    ),
    ...part("Beside it", neighbour ? [neighbour] : [], ({ id, status, requirement, text, diff }) => [
      ...entry(joined([id, status, requirement], "  "), text),
      ...diffLines(diff),
    ]),
    ...part("Parameters", candidate.parameters, (parameter) => [
      `  ${parameterLine(parameter)}`,
      ...suggestionLines(parameter, 4),
    ]),
    ...part("Controls", candidate.controls, ({ id, text }) => entry(id, text)),
    ...part("Flags", candidate.flags, (flag) => [`  ${describeFlag(flag)}`]),
    ...part("Verdicts", candidate.verdicts, ({ by, validity, reason }) => entry(`${by}, validity ${validity}`, reason)),
    ...part("Statements", candidate.members, ({ id, run, text, diff, covered, outdated }) => [
      ...entry(
        joined([id, run, id === lead && "lead", outdated && "earlier version", !covered && "to be read"], "  "),
        text,
      ),
      ...(covered ? [] : diffLines(diff)),
    ]),
    ...part("Cited passages", candidate.passages, (passage) => entry(placeOf(passage), passage.text)),
    ...part("Versions", candidate.versions, ({ version, by, at, text }) =>
      entry(`${version}  ${timeText(at)}  ${by}`, text),
    ),
    ...part("History", candidate.history, historyLines),
  ];
}
