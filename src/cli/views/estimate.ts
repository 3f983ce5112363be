import type { Estimate } from "../../app/run/estimate.js";
import { describeAccess } from "../../domain/access.js";
import { formatCount, formatDollars, plural } from "../../domain/wording.js";
import { joined } from "../../text/plain-text.js";
import { type OutputLine, table } from "../output.js";

export function estimateView(estimate: Estimate): OutputLine[] {
  const { models, controls, runs, candidates, notes, needsConsent, budgetWarning } = estimate;
  const unconsented = new Set(needsConsent.map(({ id }) => id));
  const access = [
    ...estimate.access.map((each) => describeAccess(each) + (unconsented.has(each.id) ? " (needs your consent)" : "")),
    ...(unconsented.size > 0 ? ["The marked items come from reqfuse.yaml. Add --trust to consent to them."] : []),
  ];
  if (models.length === 0) return [...notes, ...access, "Everything is drafted and merged. A run would make no call."];
  const total = { ...estimate, model: "in all", host: "", calls: estimate.calls.pending };
  const rows = [...models, ...(models.length > 1 ? [total] : [])].map((row) => [
    ...[row.model, row.host],
    ...[row.calls, row.inputTokens, row.outputTokens].map(formatCount),
    formatDollars(row.dollars),
  ]);
  return [
    ...notes,
    joined(
      [
        estimate.readsChange && "A model will read the change, and draft only for what it adds.",
        controls > 0 && `To draft: ${plural(controls, "control")}, with up to ${plural(runs, "run")} each.`,
        "Nothing has been sent.",
      ],
      " ",
    ),
    ...(estimate.images > 0 ? [`To read first: ${plural(estimate.images, "image")}, one in each call.`] : []),
    "",
    ...table(["model", "host", "calls", "tokens in", "tokens out", "cost"], rows, 2),
    "",
    "Output tokens may be half or twice this. The cost ignores cache discounts and reasoning tokens; --budget caps it.",
    ...access,
    ...(budgetWarning ? [`warning: ${budgetWarning}`] : []),
    ...(candidates > 0 ? [`The review ahead: roughly ${plural(candidates, "candidate")}.`] : []),
  ];
}
