import { approvalStatus, approverName, type Baseline } from "../../domain/baseline.js";
import { describeCounts, describeUnsettled } from "../../review/describe-baseline.js";
import { bold, type OutputLine, wrapped } from "../output.js";
import { timeText } from "./history.js";

function baselineLines(baseline: Baseline): OutputLine[] {
  const { name, author, at, summary, approvals, unsettled } = baseline;
  const lines = [
    ...(summary ? [summary] : []),
    describeCounts(baseline),
    ...describeUnsettled(unsettled).map((line) => `Outstanding: ${line}`),
    ...approvals.map(
      (approval) => `Approved by ${approverName(approval)} as ${approval.role}, ${timeText(approval.at)}`,
    ),
  ];
  return [
    bold(`${name}  ${timeText(at)}  ${author}  ${approvalStatus(baseline).toLowerCase()}`),
    ...lines.flatMap((line) => wrapped(line, 2)),
  ];
}

export const baselinesView = (baselines: Baseline[]): OutputLine[] =>
  baselines.length > 0 ? baselines.flatMap(baselineLines) : ['No baselines. "reqfuse baseline NAME" makes one.'];
