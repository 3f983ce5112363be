import { parse } from "node:path";
import { digest } from "../../../domain/digest.js";
import { ReqfuseError } from "../../../domain/errors.js";
import { type Answer, type Run, type Statement, UNKNOWN_MODEL } from "../../../domain/statement.js";
import { headerKey, quoted } from "../../../files/header.js";
import { type Entry, filled } from "./columns.js";
import { ControlIndex } from "./control-index.js";
import type { ImportedStatements, ReadOptions } from "./imported.js";

const OUTCOMES = new Map<string, Answer["outcome"]>([
  ["drafted", "drafted"],
  ["notapplicable", "not-applicable"],
  ["na", "not-applicable"],
  ["failed", "failed"],
]);

const DETAILS = ["title", "reasoning", "verification"] as const;

/** A run copies its control's text, so only a slip of spelling may differ. */
const SAME_CONTROL = 0.9;

/** Gathers statements, and the runs and answers that they imply. The file's name stands in for a missing run. */
export function statementsFrom(entries: Iterable<Entry>, file: string, options: ReadOptions): ImportedStatements {
  const controls = new ControlIndex(options.controls);
  const runs = new Map<string, Partial<Run>>();
  const statements = new Map<string, { statement: Statement; place: string }>();
  const answers = new Map<string, Answer>();
  const fileRun = parse(file).name;
  for (const entry of entries) {
    const run = entry.field("run") || fileRun;
    const control = controlOf(entry, controls);
    const outcome = outcomeOf(entry);
    noteRun(runs, run, entry);
    noteAnswer(answers, { run, control, outcome }, entry);
    if (outcome !== "drafted") continue;
    const text = entry.field("text");
    const details = filled(entry, DETAILS);
    const id = entry.field("id") || `${run}.${digest(control, text, details).slice(0, 10)}`;
    noteStatement(statements, { id, run, control, text, ...details }, entry.place);
  }
  if (runs.size === 0) throw new ReqfuseError(`${file} contains no statements. Check that it is the right file.`);
  return {
    kind: "statements",
    runs: Array.from(runs, ([id, { model, configuration }]) => ({
      id,
      model: model ?? options.model ?? UNKNOWN_MODEL,
      configuration: configuration ?? id,
    })),
    statements: Array.from(statements.values(), ({ statement }) => statement),
    answers: [...answers.values()],
    controls: controls.added,
  };
}

function controlOf({ field, place }: Entry, controls: ControlIndex): string {
  const [id, text] = [field("control"), field("controlText")];
  if (id) return (controls.byId(id) ?? (text ? controls.add(text, id) : { id })).id;
  if (text) return (controls.byText(text) ?? controls.closest(text, SAME_CONTROL) ?? controls.add(text)).id;
  throw new ReqfuseError(`${place} names no control. Give its id as "control".`);
}

function outcomeOf({ field, place }: Entry): Answer["outcome"] {
  const given = field("outcome");
  const outcome = given ? OUTCOMES.get(headerKey(given)) : "drafted";
  if (!outcome) {
    throw new ReqfuseError(
      `${place}: the outcome ${quoted([given])} is unknown. Use drafted, not-applicable or failed.`,
    );
  }
  if (outcome === "drafted" && !field("text")) {
    throw new ReqfuseError(`${place} has no "text". Give one, or set its "outcome" to not-applicable.`);
  }
  return outcome;
}

function noteRun(runs: Map<string, Partial<Run>>, id: string, { field, place }: Entry): void {
  const run = runs.get(id) ?? {};
  runs.set(id, run);
  for (const name of ["model", "configuration"] as const) {
    const value = field(name);
    if (!value) continue;
    run[name] ??= value;
    if (run[name] !== value) {
      throw new ReqfuseError(
        `${place}: run ${quoted([id])} has the ${name}s ${quoted([run[name], value])}. Give each its own run.`,
      );
    }
  }
}

function noteAnswer(answers: Map<string, Answer>, answer: Answer, { field, place }: Entry): void {
  const { run, control, outcome } = answer;
  const key = `${run}\0${control}`;
  const earlier = answers.get(key);
  if (!earlier) {
    const reason = outcome === "drafted" ? "" : field("reason") || field("reasoning") || field("text");
    answers.set(key, reason ? { ...answer, reason } : answer);
  } else if (earlier.outcome !== outcome) {
    throw new ReqfuseError(
      `${place}: run ${quoted([run])} has ${quoted([control])} as both ${earlier.outcome} and ${outcome}. Remove one.`,
    );
  }
}

function noteStatement(
  statements: Map<string, { statement: Statement; place: string }>,
  statement: Statement,
  place: string,
): void {
  const earlier = statements.get(statement.id);
  if (!earlier) statements.set(statement.id, { statement, place });
  else if (digest(earlier.statement) !== digest(statement)) {
    throw new ReqfuseError(
      `The id ${quoted([statement.id])} is at both ${earlier.place} and ${place}, with different content. Give each its own id.`,
    );
  }
}
