// The one kind of entry that an agent may make. It changes nothing: see settle-suggestion.ts.

import {
  SUGGESTION_LIMITS,
  SUGGESTION_TYPES,
  type SuggestedChange,
  suggestionTitle,
} from "../../domain/agent-suggestion.js";
import { NO_CONTROL } from "../../domain/candidate.js";
import { WORDING_FIELDS } from "../../domain/decision.js";
import { ReqfuseError } from "../../domain/errors.js";
import { formatCount, formatList } from "../../domain/wording.js";
import { sameText } from "../../text/same-text.js";
import { agentSuggestions, everSuggested, suggestionSubject } from "../agent-suggestions.js";
import { requireApplicable } from "../applicability.js";
import { requirementOf } from "../candidate.js";
import type { Fields } from "../decision-fields.js";
import { type DecisionKind, type RequestOf, requirementSeen } from "../decision-kind.js";
import { controlNamed, type State } from "../state.js";
import { wordingOf } from "../wording.js";
import { evidence } from "./evidence.js";

function suggestFields(fields: Fields) {
  const { z, id, prose } = fields;
  const { characters } = SUGGESTION_LIMITS;
  const short = prose.max(characters, `must not exceed ${formatCount(characters)} characters`).optional();
  const { result, link } = evidence.fields(fields);
  const change = z.strictObject({
    type: z.enum(SUGGESTION_TYPES),
    /** For a rewording or evidence. */
    requirement: id.optional(),
    /** For a new requirement that answers one. */
    control: id.optional(),
    ...{ text: short, title: short, rationale: short, verification: short },
    ...{ result: result.optional(), test: short, link },
  });
  return { change, reason: short };
}

type Request = RequestOf<typeof suggestFields>["change"];

const FIELDS_OF_TYPE: Record<Request["type"], (keyof Request)[]> = {
  requirement: ["control", ...WORDING_FIELDS],
  rewording: ["requirement", ...WORDING_FIELDS],
  evidence: ["requirement", "result", "test", "link"],
};

function requireOwnFields(request: Request): void {
  const own = FIELDS_OF_TYPE[request.type];
  const stray = Object.values(FIELDS_OF_TYPE)
    .flat()
    .find((field) => request[field] !== undefined && !own.includes(field));
  if (stray) throw new ReqfuseError(`A suggested ${request.type} takes no ${stray}, only: ${formatList(own)}.`);
}

const wordingIn = (request: Request, before?: Record<string, unknown>) =>
  Object.fromEntries(
    WORDING_FIELDS.flatMap((field) => {
      const text = request[field];
      return text === undefined || text === before?.[field] ? [] : [[field, text]];
    }),
  );

function newRequirement(state: State, request: Request): SuggestedChange {
  const { text, control = NO_CONTROL } = request;
  if (!text) throw new ReqfuseError("A suggested requirement needs a text.");
  if (control !== NO_CONTROL) requireApplicable(state, [controlNamed(state, control).id]);
  for (const candidate of state.review.candidates.values()) {
    const requirement = requirementOf(candidate);
    if (requirement && sameText(wordingOf(state, candidate).text, text))
      throw new ReqfuseError(`${requirement} says that already.`);
  }
  return { type: "requirement", control, wording: { text, ...wordingIn(request) } };
}

function changeIn(state: State, request: Request): SuggestedChange {
  requireOwnFields(request);
  const { type, requirement: named, result, test, link } = request;
  if (type === "requirement") return newRequirement(state, request);
  if (!named) throw new ReqfuseError(`Name the requirement that the ${type} is for.`);
  const candidate = requirementSeen(state, { candidate: named });
  const subject = { requirement: requirementOf(candidate) ?? named, before: wordingOf(state, candidate) };
  if (type === "evidence") {
    if (result && (test ?? link)) return { type, ...subject, result, test, link };
    throw new ReqfuseError("Evidence needs a result, and a link or the name of a test.");
  }
  const wording = wordingIn(request, { ...subject.before });
  if (Object.keys(wording).length > 0) return { type, ...subject, wording };
  throw new ReqfuseError(`That would not change ${subject.requirement}.`);
}

/** A dismissed wording cannot be suggested again, but the same test result can. */
function requireRoom(state: State, change: SuggestedChange): void {
  const statuses = new Map(agentSuggestions(state).map(({ id, status }) => [id, status]));
  const blocking = change.type === "evidence" ? ["waiting"] : ["waiting", "dismissed"];
  const json = JSON.stringify(change);
  const same = everSuggested(state).find(
    (made) => blocking.includes(statuses.get(made.id) ?? "") && JSON.stringify(made.change) === json,
  );
  if (same) throw new ReqfuseError(`That was suggested as ${same.id}, which is ${statuses.get(same.id)}.`);
  const { waiting } = SUGGESTION_LIMITS;
  if ([...statuses.values()].filter((status) => status === "waiting").length >= waiting)
    throw new ReqfuseError(
      `${waiting} suggestions are waiting. A person must take or dismiss some before more can be made.`,
      {
        code: "limit",
      },
    );
}

export const suggest: DecisionKind<typeof suggestFields, { id: string; change: SuggestedChange }> = {
  fields: suggestFields,
  check(state, request) {
    const change = changeIn(state, request.change);
    requireRoom(state, change);
    return { id: `S${everSuggested(state).length + 1}`, change };
  },
  subjects: ({ id }) => [suggestionSubject(id)],
  apply() {},
  describe: ({ id, change }) => `An agent suggested ${suggestionTitle(change)} (${id})`,
};
