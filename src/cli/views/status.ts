import type { ProjectStatus } from "../../app/project/status.js";
import { groupBy } from "../../domain/collections.js";
import { formatCount, formatDollars, formatList, plural } from "../../domain/wording.js";
import type { Advice } from "../../ranking/advice/advice.js";
import { joined } from "../../text/plain-text.js";
import { bold, type OutputLine, wrapped } from "../output.js";
import { adviceLines } from "./advice.js";

const row = (label: string, text: string): string => `${label.padEnd(12)}${text}`;

export function summaryView(status: ProjectStatus): OutputLine[] {
  const { calls, spending, catalogs, unsettled } = status;
  const verification = groupBy(Object.values(status.verification), String);
  const counts = (parts: [number, string][]): string =>
    parts.flatMap(([count, what]) => (count > 0 ? `${formatCount(count)} ${what}` : [])).join(", ");
  const priced =
    spending.dollars > 0
      ? `${formatDollars(spending.dollars)}, and ${plural(spending.unpriced, "call")} of unknown price`
      : "cost unknown";
  const tokens = `${formatCount(spending.inputTokens)} in (${formatCount(spending.cachedTokens)} cached), ${formatCount(spending.outputTokens)} out`;
  const decided = counts([
    [status.accepted, "accepted"],
    [status.rejected - status.retired, "rejected"],
    [status.retired, "retired"],
    [status.duplicates, "duplicate"],
    [status.riskAccepted, "accepted as a risk"],
    [status.deferred, "deferred"],
    [status.open, "open"],
  ]);
  const needNoReading = status.open + status.deferred - status.unread;
  return [
    ...(calls.done + calls.failed + calls.pending > 0
      ? [
          row(
            "Calls",
            `${formatCount(calls.done)} done, ${formatCount(calls.failed)} failed, ${formatCount(calls.pending)} pending`,
          ),
          row("Tokens", `${tokens}; ${spending.unpriced > 0 ? priced : formatDollars(spending.dollars)}`),
        ]
      : []),
    row("Drafts", `${plural(status.statements, "statement")} from ${plural(status.runs, "run")}`),
    row("Candidates", [formatCount(status.candidates), decided].filter(Boolean).join(": ")),
    ...(needNoReading > 0
      ? [
          row(
            "",
            `${formatCount(status.unread)} to read, and ${formatCount(needNoReading)} for excluded controls or earlier versions`,
          ),
        ]
      : []),
    ...catalogs.map(({ name, controls, coverage }, index) => {
      const standing = counts(Object.entries(coverage).map(([kind, count]) => [count, kind.replace("-", " ")]));
      return row(
        index === 0 ? "Controls" : "",
        `${formatCount(controls)}${catalogs.length > 1 ? ` in ${name}` : ""}: ${standing}`,
      );
    }),
    ...(status.mappings > 0 ? [row("Mappings", `${formatCount(status.mappings)} to confirm: "reqfuse mappings"`)] : []),
    ...(status.suggestions > 0 ? [row("Waiting", `${plural(status.suggestions, "suggestion")} from agents`)] : []),
    ...(verification.size > 0
      ? [row("Evidence", counts(Array.from(verification, ([name, { length }]) => [length, name])))]
      : []),
    ...(unsettled.unassessed ? [row("Change", 'The description has changed: "reqfuse run" assesses the effect')] : []),
    ...(unsettled.undrafted ? [row("Change", 'It needs new requirements: "reqfuse run" drafts them')] : []),
    ...(status.stale.length > 0 ? [row("Stale", formatList(status.stale.map(({ requirement }) => requirement)))] : []),
  ];
}

const section = (title: string, entries: string[]): OutputLine[] =>
  entries.length === 0 ? [] : ["", bold(title), ...entries.flatMap((entry) => wrapped(entry, 2))];

export const notesView = ({ notes }: ProjectStatus): OutputLine[] => section("Notes", notes);

export function statusView(status: ProjectStatus & { advice: Advice }): OutputLine[] {
  const { controls, failures, stale, advice } = status;
  const bare = advice.bareControls;
  const excluded = controls.filter(({ coverage }) => coverage === "not-applicable");
  return [
    ...summaryView(status),
    ...section("When to stop", adviceLines(advice)),
    ...section("Controls with nothing accepted", bare.length > 0 ? [bare.join(", ")] : []),
    ...section(
      'Threats with no accepted requirement ("reqfuse run --gaps --threat ID" looks for one)',
      status.uncoveredThreats.map(({ id, title, severity, unread, riskAccepted }) =>
        joined(
          [`${id} (${severity}): ${title}`, unread > 0 && `${unread} to read`, riskAccepted && "the risk is accepted"],
          "; ",
        ),
      ),
    ),
    ...section(
      "Not applicable",
      excluded.map(
        ({ id, reason, confirmedBy }) =>
          `${id} (${confirmedBy ? `confirmed by ${confirmedBy}` : "unconfirmed"}): ${reason ?? "no reason given"}`,
      ),
    ),
    ...section(
      'Stale requirements ("reqfuse decide ID confirm" if still right)',
      stale.map(({ requirement, changes }) => `${requirement}: ${changes.join("; ")}`),
    ),
    ...section(
      'Failed calls (the next "reqfuse run" tries them again)',
      Array.from(
        groupBy(failures, ({ reason }) => reason),
        ([reason, calls]) => `${reason} [${formatList(calls.map(({ control, call }) => `${control} ${call}`))}]`,
      ),
    ),
    ...notesView(status),
  ];
}
