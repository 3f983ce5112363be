import { NO_CONTROL, PRIORITIES } from "../../domain/candidate.js";
import { ReqfuseError } from "../../domain/errors.js";
import { candidateKey } from "../../domain/keys.js";
import type { DecisionRequest } from "../../review/decision.js";
import { wordingOf } from "../../review/wording.js";
import type { Store } from "../../store/store.js";
import { oneLine } from "../../text/plain-text.js";
import { recordDecisions } from "../project/decisions.js";
import { loadState } from "../project/load-state.js";
import { addControls } from "./controls.js";
import type { Taken } from "./files.js";
import type { ImportedRequirements, TeamRequirement } from "./readers/imported.js";

/** Stores the team's requirements as candidates with no votes. One that the project has, in the same words, is not added again. */
export function storeRequirements(
  store: Store,
  { requirements, controls }: ImportedRequirements,
  { path, by }: { path: string; by?: string },
): Taken {
  const state = loadState(store);
  const { review } = state;
  const byText = new Map<string, string>();
  const byReference = new Map<string, string>();
  const keyOf = (control: string, text: string): string => `${control}\0${oneLine(text)}`;
  for (const { id, control, text, origin, reference } of store.proposals.all()) {
    if (origin === "team") byText.set(keyOf(control, text), id);
    // A plain number such as 1.1 occurs in many documents, so it does not identify a requirement.
    if (/\p{L}/u.test(reference ?? "")) byReference.set(`${control}\0${reference}`, id);
  }
  for (const candidate of review.candidates.values()) {
    if (candidate.status === "accepted")
      byText.set(keyOf(candidate.control, wordingOf(state, candidate).text), candidate.id);
  }

  const added: TeamRequirement[] = [];
  const details: DecisionRequest[] = [];
  const rows = requirements.map((requirement) => {
    const { place, reference, control, otherControls, text, title, rationale: reasoning, verification } = requirement;
    const twin = byText.get(keyOf(control, text));
    if (twin) return { place, id: reference, text, result: `The same as ${twin}, so not added` };
    const old = byReference.get(`${control}\0${reference}`);
    if (old)
      throw new ReqfuseError(
        `${path}: ${reference} was already imported with a different text, as ${old}. Edit that candidate, undo that import, or give this one a new id.`,
      );
    const id = review.newId(control);
    byText.set(keyOf(control, text), id);
    const given = { id, control, otherControls, text, reference, title, reasoning, verification };
    store.proposals.put([
      { ...given, key: candidateKey(store.key, given), lead: null, statements: [], origin: "team", verdicts: [] },
    ]);
    added.push(requirement);
    details.push(...assignmentsOf(id, requirement));
    return {
      place,
      id: reference,
      text,
      result: `Candidate ${id}, under ${controlsOf(requirement).join(", ") || "no control"}`,
    };
  });
  addControls(store, controls, added.flatMap(controlsOf));
  if (details.length > 0) recordDecisions(store, loadState(store), details, { by });
  return { rows, changed: added.map(({ control }) => control), problems: [] };
}

export const controlsOf = ({ control, otherControls = [] }: TeamRequirement): string[] =>
  control === NO_CONTROL ? [] : [control, ...otherControls];

/** A priority on another scale is kept as a note. */
function assignmentsOf(candidate: string, { owner, priority: typed }: TeamRequirement): DecisionRequest[] {
  const priority = PRIORITIES.find((name) => name === typed?.toLowerCase());
  const requests: DecisionRequest[] = [];
  if (priority || owner) requests.push({ kind: "set", candidate, priority, owner });
  if (typed && !priority) requests.push({ kind: "note", candidate, text: `Priority: ${typed}`, inDocument: true });
  return requests;
}
