import { groupBy } from "../../src/domain/collections.js";
import type { Statement } from "../../src/domain/statement.js";
import { detailOf } from "../../src/ranking/detail.js";
import { Inspector } from "../../src/ranking/inspector.js";
import { rank } from "../../src/ranking/queue.js";
import { accountForControls } from "../../src/review/coverage.js";
import { decide } from "../../src/review/decide.js";
import { parseRequest } from "../../src/review/decision-schema.js";
import { prefixOfId } from "../../src/review/ids.js";
import { Review } from "../../src/review/review.js";
import { candidateNamed } from "../../src/review/state.js";
import { requirementsOf } from "../../src/specification/requirements.js";
import { stateOf } from "./review-case.js";

type Draft = string | (Partial<Statement> & { text: string });

/**
 * A review in memory. Each candidate is given by its drafts, the lead first; the nth draft of A#1 is "A#1.n", by run "rn".
 * `proposed` adds to a candidate's proposal.
 */
export function reviewOf(drafts: Record<string, Draft[]>, proposed: Record<string, object> = {}) {
  const grouped = Object.entries(drafts).map(([id, members]) => {
    const control = prefixOfId(id).replace(/^GEN$/, "");
    const statements = members.map((draft, index) => ({
      ...{ id: `${id}.${index + 1}`, run: `r${index + 1}`, control },
      ...(typeof draft === "string" ? { text: draft } : draft),
    }));
    const proposal = {
      id,
      key: id,
      control,
      text: statements[0]?.text ?? "",
      lead: `${id}.1`,
      origin: "model" as const,
      verdicts: [],
    };
    return { statements, proposal: { ...proposal, statements: statements.map((each) => each.id), ...proposed[id] } };
  });
  const statements = grouped.flatMap((group) => group.statements);
  const runs = [...groupBy(statements, ({ run }) => run).keys()].map((id) => ({ id, model: "m", configuration: "m" }));
  const proposals = grouped.map(({ proposal }) => proposal);
  const state = { ...stateOf(runs, statements, [], 0), review: new Review({ proposals, aliases: [], decisions: [] }) };
  state.controls = new Map([...state.controls].filter(([id]) => id !== ""));
  const ranking = () => rank(state, new Inspector(state), {});
  return {
    state,
    /** One batch. */
    decide: (requests: object | object[], author: object = {}) =>
      decide(state, [requests].flat().map(parseRequest), {
        ...{ by: "Ann", at: "2026-01-01T00:00:00.000Z", batch: crypto.randomUUID() },
        ...author,
      }),
    queue: () => ranking().items,
    show(id: string) {
      const ranked = ranking();
      const item = ranked.items.find((each) => each.id === candidateNamed(state, id).id);
      return item && detailOf(state, item, ranked);
    },
    requirements: () => requirementsOf(state),
    controls: () => accountForControls(state),
  };
}

export const accept = (candidate: string, rest = {}) => ({ kind: "accept", candidate, ...rest });
export const duplicate = (candidate: string, other: string) => ({ kind: "duplicate-of", candidate, other });
export const exclude = (control: string) => ({ kind: "not-applicable", control, reason: "Outsourced." });

/** The error that some work throws. */
export function refusalOf(work: () => unknown): unknown {
  try {
    work();
  } catch (error) {
    return error;
  }
  throw new Error("It was not refused.");
}
