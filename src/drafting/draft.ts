import type { Parameters } from "../domain/blanks.js";
import type { Control } from "../domain/catalog.js";
import { digest } from "../domain/digest.js";
import { type Model, roughTokens } from "../domain/question.js";
import type { Answer, Statement } from "../domain/statement.js";
import type { Brief, Briefing } from "./briefing.js";
import type { Chain, ChainOutput } from "./chain.js";
import { citationsOf, withoutLabels } from "./citations.js";
import type { PlannedRun } from "./runs.js";

const REPLY_TOKENS = 4096;
const INSTRUCTION_TOKENS = 1000;

interface DraftTask {
  control: Control;
  edition: number;
  run: PlannedRun;
  model: Model;
  chain: Chain;
  briefing: Briefing;
  parameters: Parameters;
}

export interface Draft {
  answer: Answer;
  statements: Statement[];
}

/** One run's answer to one control. Rejects with a `CallFailure` if there is none to be had. */
export function draft(task: DraftTask): Promise<Draft> {
  const { control, run, model, chain, briefing, parameters } = task;
  const promptTokens = INSTRUCTION_TOKENS + roughTokens(control.text);
  return briefing.fit({ model, control, reserve: promptTokens + REPLY_TOKENS }, async (brief) => {
    const settings = {
      purpose: "draft" as const,
      control: control.id,
      run: run.id,
      prefix: brief.prefix,
      temperature: run.temperature,
      maxOutputTokens: Math.floor(Math.min(REPLY_TOKENS, Math.max(brief.room - promptTokens, brief.room / 2))),
    };
    const output = await chain({
      control,
      parameters,
      ask: (prompt, schema) => model.ask({ ...settings, prompt, schema }),
    });
    const statements = statementsOf(output, task, brief);
    // A reply that denies applicability and drafts all the same keeps its drafts: the analyst can still reject them.
    const outcome = output.applicability.applies || statements.length > 0 ? "drafted" : "not-applicable";
    const excerpted = brief.excerpted || undefined;
    return {
      answer: {
        run: run.id,
        control: control.id,
        outcome,
        reason: withoutLabels(output.applicability.reason),
        excerpted,
      },
      statements,
    };
  });
}

function statementsOf({ requirements }: ChainOutput, { control, run, edition }: DraftTask, brief: Brief): Statement[] {
  return requirements
    .filter(({ text }) => text.trim())
    .map(({ title, text, reasoning, passages, verification }, index) => {
      return {
        id: `s${digest(run.id, control.id, edition, index).slice(0, 12)}`,
        run: run.id,
        control: control.id,
        text: text.trim(),
        title: title.trim() || undefined,
        reasoning: reasoning.trim() || undefined,
        verification: verification.trim() || undefined,
        ...citationsOf(passages, brief),
      };
    });
}
