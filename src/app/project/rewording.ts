import type { Wording } from "../../domain/decision.js";
import { ReqfuseError } from "../../domain/errors.js";
import { CallFailure } from "../../domain/question.js";
import type { DiffPart } from "../../domain/specification-diff.js";
import { type RewordingAim, reword } from "../../drafting/reword.js";
import { currentSandbox } from "../../files/sandbox.js";
import { createPool } from "../../models/pool.js";
import type { DecisionRequest } from "../../review/decision.js";
import { requirementSeen } from "../../review/decision-kind.js";
import type { State } from "../../review/state.js";
import { fillWording, parametersOf, templateOf, wordingOf } from "../../review/wording.js";
import type { Store } from "../../store/store.js";
import { wordDiff } from "../../text/word-diff.js";
import { type Doubt, wordingDoubts } from "../../text/wording-doubts.js";
import { readConfig } from "../config/file.js";
import { type ConsentOptions, requireConsent } from "../consent/consent.js";
import { namedIn } from "../consent/uses.js";
import { rolesOf } from "../run/roles.js";
import type { RunOptions } from "../run/run.js";
import { holdProject } from "./work-on-project.js";

export interface RewordOptions extends ConsentOptions, Pick<RunOptions, "env" | "signal" | "budget" | "onAccess"> {
  /** Default: to split it if it holds two obligations, and otherwise to make it testable. */
  aim?: RewordingAim;
  /** Default: the project's merger, or its first model. */
  model?: string;
}

/** What a model would write in a requirement's place. It changes nothing until its `requests` are decided. */
export interface ProposedRewording {
  requirement: string;
  model: string;
  before: Wording;
  /** The first keeps the requirement's id, and the others become new ones. `diff` is from the present text. */
  parts: (Wording & { diff: DiffPart[]; doubts: Doubt[] })[];
  requests: DecisionRequest[];
}

interface Subject {
  store: Store;
  state: State;
  folder: string;
}

/** Asks the model that the options or the settings name, once the user has consented to its host. */
async function askModel({ store, folder }: Subject, wording: Wording, options: RewordOptions & { aim: RewordingAim }) {
  const config = await readConfig(folder);
  const roles = rolesOf({ models: config.models, merger: options.model ?? config.merger });
  const choice = roles.merger ?? roles.drafters[0];
  if (!choice) throw new ReqfuseError("The project has no model to ask.", { setting: "models" });
  const named = namedIn({ merger: options.model }, folder);
  const { access } = await requireConsent({ models: [choice.spec] }, { ...options, project: folder, named });
  options.onAccess?.(access);

  const { env, signal, budget = config.budget } = options;
  // Two calls at once would each count on all that is left of a server's budget.
  const unlock = currentSandbox()?.budget === undefined ? undefined : await holdProject(folder);
  const pool = createPool({
    ledger: store.replies,
    folder,
    env,
    signal,
    budget: budget ?? undefined,
    timeoutSeconds: config.timeoutSeconds,
  });
  try {
    return { model: choice.spec.name, written: await reword(await pool.open(choice), wording, options.aim) };
  } catch (cause) {
    throw cause instanceof CallFailure ? new ReqfuseError(cause.message, { code: "failed", cause }) : cause;
  } finally {
    await pool.close().finally(unlock);
  }
}

export async function proposeRewording(
  subject: Subject,
  id: string,
  options: RewordOptions,
): Promise<ProposedRewording> {
  const { state } = subject;
  const candidate = requirementSeen(state, { candidate: id });
  const { requirement = id, control } = candidate;
  const [template, before] = [templateOf(state, candidate), wordingOf(state, candidate)];
  const { aim = wordingDoubts(before.text).some(({ kind }) => kind === "two-obligations") ? "split" : "testable" } =
    options;
  const { model, written } = await askModel(subject, template, { ...options, aim });

  const wordings = written.map(({ text, title, verification }) => ({
    text,
    title: title || null,
    rationale: template.rationale,
    verification: verification || null,
  }));
  const reason = `${wordings.length > 1 ? `Split of ${requirement}` : "Reworded to be testable"}, as proposed by ${model}.`;
  return {
    requirement,
    model,
    before,
    parts: wordings
      .map((wording) => fillWording(wording, parametersOf(state)))
      .map((part) => ({ ...part, diff: wordDiff(before.text, part.text), doubts: wordingDoubts(part.text) })),
    requests: wordings.map((wording, index) =>
      index === 0
        ? { kind: "edit", candidate: requirement, seenText: before.text, template: true, reason, ...wording }
        : { kind: "add", control, splitFrom: requirement, reason, ...wording },
    ),
  };
}
