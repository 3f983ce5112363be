import type { Metric } from "../evaluation/depths.js";
import type { Evaluation } from "../evaluation/evaluation.js";

const UNDEFINED = "–";
export const FITTED_MARK = "*";
export const FITTED_NOTE = `${FITTED_MARK}\u00a0Fitted on the labels that it is scored on.`;

/** With a true minus sign, and none on a figure that rounds to zero. */
export function decimal(value: number | null | undefined, digits = 3): string {
  if (value === null || value === undefined) return UNDEFINED;
  const text = Math.abs(value).toFixed(digits);
  return value < 0 && Number(text) > 0 ? `−${text}` : text;
}

/** Without trailing zeros, for counts that may be means. */
export const amount = (value: number, digits = 2): string => String(Number(value.toFixed(digits)));

export const percent = (share: number | null | undefined): string =>
  share === null || share === undefined ? UNDEFINED : `${decimal(100 * share, 1)}%`;

export const range = (low: number, high: number): string => `[${decimal(low)}, ${decimal(high)}]`;

export const pValue = (p: number): string => (p < 0.001 ? "<0.001" : decimal(p));

export const fName = ({ beta }: Evaluation): string => `F${beta}`;

export const metricNames = (evaluation: Evaluation): Record<Metric, string> => ({
  ap: "AP",
  auc: "AUC",
  maxF2: `max ${fName(evaluation)}`,
  maxJw: "max Jw",
});

/** A method's name beside a full-data figure. */
export const marked = ({ methods }: Evaluation, name: string): string =>
  methods[name]?.fitted ? `${name}${FITTED_MARK}` : name;

export function overview(evaluation: Evaluation): string {
  const { candidates, valid, runs, configurations, discovery, beta, costRatio, youdenWeight } = evaluation;
  const count = (of: object): number => Object.keys(of).length;
  return (
    `Labelled candidates: ${candidates}, of which valid: ${valid}. ` +
    `Runs: ${count(runs)}; configurations: ${count(configurations)}; models: ${count(discovery.models)}. ` +
    `β = ${beta}; cost ratio ${costRatio}, so w = ${decimal(youdenWeight)}.`
  );
}
