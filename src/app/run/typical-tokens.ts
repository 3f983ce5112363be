import { roughTokens } from "../../domain/question.js";
import { sum } from "../../stats/descriptive.js";
import { controlsOf, type Step } from "./steps.js";

// Round figures from one large model. By a chain it wrote 2 statements an answer for a narrow catalogue, and 9 for a broad one.
const TYPICAL = {
  instructionTokens: 700,
  statementsPerAnswer: 5,
  systemModelTokens: 3000,
  tokensPerStatement: { chain: 140, viewpoint: 185 },
  textTokens: 40,
  tokensPerVerdict: 60,
  tokensPerRewording: 50,
  /** Of the statements from viewpoints, the share that stays a candidate of its own. */
  distinct: 0.7,
};

export interface Ensemble {
  runs: number;
  models: number;
}

/** A further run by a chain mostly repeats the others, and less so if it is another model's. */
const candidatesPerControl = ({ runs, models }: Ensemble): number =>
  Math.round(TYPICAL.statementsPerAnswer * runs ** 0.2 * Math.sqrt(models));

/** About how many candidates these steps will add. */
export function typicalCandidates(steps: Step[], ensemble: Ensemble): number {
  const byChain = new Set(steps.flatMap((step) => (step.kind === "draft" ? step.control : [])));
  const viewpoints = steps.filter((step) => step.kind === "viewpoint");
  const repeats =
    new Set(viewpoints.map(({ run }) => run)).size / new Set(viewpoints.map(({ viewpoint }) => viewpoint)).size;
  const statements = sum(viewpoints.map((step) => step.statements));
  return (
    byChain.size * candidatesPerControl(ensemble) + Math.round((TYPICAL.distinct * statements) / (repeats || 1) ** 0.7)
  );
}

/** What each call of a step is sent beyond the description, and what its calls return in all. */
export function typicalTokens(step: Step, ensemble: Ensemble): { input: number; output: number } {
  const { instructionTokens, systemModelTokens, textTokens, tokensPerStatement, tokensPerVerdict } = TYPICAL;
  const controls = controlsOf(step);
  const input = instructionTokens + sum(controls.map(({ text }) => roughTokens(text)));
  switch (step.kind) {
    case "screen":
      return { input, output: controls.length * tokensPerVerdict };
    case "map":
      return { input: input + step.requirements * textTokens, output: 2 * controls.length * tokensPerVerdict };
    case "adapt": {
      const wordings = step.candidates.length * tokensPerStatement.chain;
      return {
        input: input + systemModelTokens + wordings,
        output: wordings + step.candidates.length * tokensPerVerdict,
      };
    }
    case "model":
      return { input: input + systemModelTokens / 2, output: step.calls * systemModelTokens };
    case "assess":
      return { input: input + systemModelTokens + 150 * textTokens, output: systemModelTokens };
    case "draft":
      return { input, output: (TYPICAL.statementsPerAnswer + 1) * tokensPerStatement.chain };
    case "viewpoint": {
      const advice = controls.map(({ guidance = "", objectives = [] }) => roughTokens(guidance + objectives.join()));
      const more = { controls: sum(advice), gaps: 150 * textTokens, system: 0, threats: 0 }[step.viewpoint];
      return {
        input: Math.min(input, 12_000) + systemModelTokens + more,
        output: step.statements * tokensPerStatement.viewpoint,
      };
    }
    default: {
      const statements = step.statements ?? TYPICAL.statementsPerAnswer * ensemble.runs;
      const candidates = step.statements ? TYPICAL.distinct * statements : candidatesPerControl(ensemble);
      if (step.kind === "critique")
        return { input: input + (candidates * textTokens) / step.calls, output: candidates * tokensPerVerdict };
      return {
        input: input + statements * textTokens * (step.calls > 1 ? 0.7 : 1),
        output: candidates * (tokensPerVerdict + TYPICAL.tokensPerRewording),
      };
    }
  }
}
