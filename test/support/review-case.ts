import { Versions } from "../../src/documents/versions.js";
import type { Proposal, Verdict } from "../../src/domain/candidate.js";
import { byId, groupBy, unique } from "../../src/domain/collections.js";
import { digest } from "../../src/domain/digest.js";
import type { Run, Statement } from "../../src/domain/statement.js";
import { EMPTY_SYSTEM_MODEL } from "../../src/domain/system-model.js";
import { VALID, type VoteTable, YES } from "../../src/domain/votes.js";
import { logistic } from "../../src/fusion/likelihood.js";
import { displayOrder } from "../../src/fusion/order.js";
import type { Judgments } from "../../src/ranking/simulation.js";
import { candidateId } from "../../src/review/ids.js";
import { Review } from "../../src/review/review.js";
import type { State } from "../../src/review/state.js";
import { seededRandom } from "../../src/stats/random.js";

/** A merger's group, with its statements by id. */
export interface Group {
  text: string;
  lead: string;
  statements: string[];
  merger: "model" | "text";
  verdict?: Verdict;
}

/** An unread project in memory, and what a reviewer would make of it. */
export interface ReviewCase {
  state: State;
  judgments: Judgments;
}

/** Every run answers every control. The seed deals out the candidates' ids, and so draws the tail's sample. */
export function stateOf(runs: Run[], statements: Statement[], groups: Group[], seed: number): State {
  // With the spread first, V8 would give each statement a shape of its own, as the store never does.
  const stored = byId(statements.map((statement) => ({ edition: 1, ...statement })));
  const leads = groups.map(({ lead }) => lead);
  const proposals = displayOrder([], leads, { seed }).flatMap((row, place): Proposal[] => {
    const group = groups[row];
    const control = stored.get(group?.lead ?? "")?.control ?? "";
    if (!group) return [];
    const { merger: origin, verdict, ...rest } = group;
    const id = candidateId(control, place + 1);
    return [{ ...rest, id, key: id, control, origin, verdicts: verdict ? [verdict] : [] }];
  });
  const controls = unique(statements.map(({ control }) => control));
  const catalog = { title: "", version: "" };
  const answers = controls.flatMap((control) =>
    runs.map(({ id }) => ({ run: id, control, outcome: "drafted" as const, edition: 1, calls: 0 })),
  );
  return {
    versions: new Versions(undefined, () => []),
    controls: byId(controls.map((id) => ({ id, text: "", catalog, source: null, scope: "selected" as const }))),
    baselines: [],
    mappings: new Map(),
    carriedRejections: [],
    editions: new Map(),
    screenings: new Map(),
    runs,
    answers: groupBy(answers, ({ control }) => control),
    statements: stored,
    parameters: {},
    system: EMPTY_SYSTEM_MODEL,
    openScope: false,
    assessments: [],
    unassessed: false,
    review: new Review({ proposals, aliases: [], decisions: [] }),
  };
}

/** A labelled vote table as a project whose wordings share no word. A row that no run drafted is left out. */
export function caseOfTable(table: VoteTable, { seed = 0, validities = [] as number[] } = {}): ReviewCase {
  const statements: Statement[] = [];
  const judgments = new Map<string, string[]>();
  const groups = table.candidates.flatMap((candidate, row): Group[] => {
    const text = digest(candidate, seed).replace(/\d/g, (digit) => "ghjklmnpqr".charAt(Number(digit)));
    const control = table.controls?.[row] ?? "C";
    const members = table.runs
      .filter((_, column) => table.votes[row * table.runs.length + column] === YES)
      .map(({ id: run }) => ({ id: `${candidate} ${run}`, run, control, text }));
    const [lead] = members;
    if (!lead) return [];
    statements.push(...members);
    judgments.set(lead.id, table.labels[row] === VALID ? [candidate] : []);
    const validity = validities[row];
    const verdict = validity === undefined ? undefined : { by: "critic", validity, reason: "" };
    return [{ text, lead: lead.id, statements: members.map(({ id }) => id), merger: "model", verdict }];
  });
  return { state: stateOf(table.runs, statements, groups, seed), judgments };
}

/**
 * A random labelled table of three models with four runs each. `skills` are how much likelier, in log-odds, each model is
 * to draft a valid candidate than a hallucinated one. A model's runs tend to agree, as real ones do.
 */
export function syntheticTable({ candidates = 300, share = 0.35, skills = [3, 2, 0.5], seed = 0 } = {}): VoteTable {
  const random = seededRandom(seed);
  const noise = (): number => 2 * (random() + random() + random() - 1.5);
  const runs = skills.flatMap((_, model) =>
    [1, 2, 3, 4].map((run) => ({ id: `m${model}r${run}`, model: `m${model}`, configuration: `m${model}` })),
  );
  const labels = Int8Array.from({ length: candidates }, () => Number(random() < share));
  const votes = [...labels].flatMap((label) => {
    const appeal = noise();
    return skills.flatMap((skill) => {
      const chance = logistic(-2 + (label - 0.5) * skill + appeal + noise());
      return [1, 2, 3, 4].map(() => Number(random() < chance));
    });
  });
  return { candidates: Array.from(labels, (_, row) => `u${row}`), runs, votes: Int8Array.from(votes), labels };
}
