import { placeOf } from "../../domain/description.js";
import { describeSource } from "../../domain/reuse.js";
import { namesIn, type SystemModel } from "../../domain/system-model.js";
import { issueText } from "../../domain/tracker-issue.js";
import type { CandidateDetail } from "../../ranking/detail.js";
import { joined } from "../../text/plain-text.js";
import type { DiffPart } from "../../text/word-diff.js";
import { bold, dim, type OutputLine, section, wrapped } from "../output.js";
import { markedDiff } from "./diff.js";
import { historyLines, timeText } from "./history.js";
import { parameterLine, suggestionLines } from "./parameters.js";
import { describeFlag, headline, riskLines } from "./queue.js";

const entry = (label: string, text: string): OutputLine[] => [dim(`  ${label}`), ...wrapped(text, 4)];

const diffLines = (diff: DiffPart[]): OutputLine[] => wrapped(markedDiff(diff), 4).map(dim);

export function candidateView(candidate: CandidateDetail, system: SystemModel): OutputLine[] {
  const { title, rationale, verification, priority, owner, implementation, lead, neighbour } = candidate;
  const issue = candidate.issue && issueText(candidate.issue);
  const fields = Object.entries({
    title,
    rationale,
    verification,
    priority,
    owner,
    implementation,
    issue,
    "inherited from": candidate.inheritedFrom,
  });
  return [
    bold(headline(candidate)),
    ...wrapped(candidate.text, 2),
    ...fields.flatMap(([name, value]) => (value ? wrapped(`${name}: ${value}`, 2).map(dim) : [])),
    ...riskLines(candidate, namesIn(system), 2),
    ...section("Changed since it was accepted", candidate.changes, ({ summary, after }) =>
      entry(summary, after ?? "(gone)"),
    ),
    ...section("Compare with", neighbour ? [neighbour] : [], ({ id, status, requirement, text, diff }) => [
      ...entry(joined([id, status, requirement], "  "), text),
      ...diffLines(diff),
    ]),
    ...section("Parameters", candidate.parameters, (parameter) => [
      `  ${parameterLine(parameter)}`,
      ...suggestionLines(parameter, 4),
    ]),
    ...section("Controls", candidate.controls, ({ id, text }) =>
      entry(candidate.partialControls.includes(id) ? `${id}, in part` : id, text),
    ),
    ...section(
      "Reused",
      candidate.source ? [candidate.source] : [],
      ({ text, inheritedFrom, adaptation, ...source }) => [
        ...entry(
          joined([describeSource(source), inheritedFrom && `inherited there from ${inheritedFrom}`], ", "),
          text,
        ),
        ...(adaptation ? entry(adaptation.by, adaptation.reason) : []),
      ],
    ),
    ...section("Flags", candidate.flags, (flag) => [`  ${describeFlag(flag)}`]),
    ...section("Verdicts", candidate.verdicts, ({ by, validity, reason }) =>
      entry(`${by}, validity ${validity}`, reason),
    ),
    ...section("Statements", candidate.members, ({ id, run, text, diff, covered, outdated }) => [
      ...entry(
        joined(
          [id, run, id === lead && "lead", outdated && "earlier version", !covered && "may say something else"],
          "  ",
        ),
        text,
      ),
      ...(covered ? [] : diffLines(diff)),
    ]),
    ...section("Cited passages", candidate.passages, (passage) => entry(placeOf(passage), passage.text)),
    ...section("Versions", candidate.versions, ({ version, by, at, text }) =>
      entry(`${version}  ${timeText(at)}  ${by}`, text),
    ),
    ...section("History", candidate.history, historyLines),
  ];
}
