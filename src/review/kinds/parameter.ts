// Gives a parameter a value, empties it, renames it, splits some of its uses off, or joins it to another.

import { blankName, parameterNamed, renameBlank, spellingOf } from "../../domain/blanks.js";
import { unique } from "../../domain/collections.js";
import { ReqfuseError } from "../../domain/errors.js";
import { formatList } from "../../domain/wording.js";
import type { Candidate } from "../candidate.js";
import type { Fields } from "../decision-fields.js";
import type { DecisionKind, RequestOf } from "../decision-kind.js";
import { labelOf, parameterSubject } from "../ids.js";
import { isConfigured, isPlaceholder, linkedCandidates, parameterLabel } from "../parameters.js";
import { alsoChangedBy, applyRewording, type Rewording, rewordingOf } from "../rewording.js";
import { candidateNamed, type State } from "../state.js";
import {
  blanksOf,
  giveValues,
  mapWording,
  parametersOf,
  templateOf,
  type WordingSources,
  withValues,
} from "../wording.js";

const fields = ({ id, ids, flag, clearable, edit, openReason }: Fields) => ({
  name: id,
  /** Null makes it a blank again. */
  value: clearable,
  /** Only these candidates change. They get a parameter of their own. */
  only: ids.min(1).optional(),
  /** The name that the links take. If a parameter has it already, they join that one. */
  rename: id.regex(/^[^[\]]*[^[\]\s_-][^[\]]*$/, "must be a name without square brackets").optional(),
  /** The candidates that were listed as using it. The decision is refused if others do. */
  uses: ids.optional(),
  /** It may be one that no wording uses yet. Otherwise such a name is treated as a typo. */
  create: flag,
  sameMeaning: edit.sameMeaning,
  reason: openReason,
});

type Request = RequestOf<typeof fields>;

export interface ParameterFindings {
  name: string;
  /** The name that the links have afterwards, if it is another. */
  rename?: string;
  /** The two names as they are written, where that differs. */
  labels?: string[];
  /** The values that it gives or, as null, takes away. */
  values: [name: string, value: string | null][];
  /** Every wording that it changes. */
  changes: Rewording[];
}

/** A candidate that nobody has accepted merely reads differently. It gets no version, and a merger may still regroup it. */
const isBinding = ({ requirement, template }: Rewording): boolean =>
  requirement !== undefined || Object.keys(template).length > 0;

export const parameter: DecisionKind<typeof fields, ParameterFindings> = {
  fields,
  check(state, request) {
    const name = blankName(request.name);
    const linked = linkedCandidates(state);
    const users = usersOf(state, request, linked);
    const moving = request.only ? unique(request.only.map((id) => userNamed(state, id, name, users))) : users;
    const leavesSome = moving.length < users.length;
    const isTaken = (other: string) => linked.has(other) || parameterNamed(parametersOf(state), other) !== undefined;
    const target = request.rename ? blankName(request.rename) : leavesSome ? numberedName(name, isTaken) : name;
    if (target === name && leavesSome) throw new ReqfuseError(`To split [[${name}]], give the part another name.`);

    const label = parameterLabel(state, name, users);
    const targetLabel =
      target === name
        ? label
        : isTaken(target)
          ? parameterLabel(state, target, linked.get(target) ?? [])
          : (request.rename?.trim() ?? target);
    const labels = unique([label, targetLabel]).filter((written) => written !== blankName(written));

    const values = valuesAfter(state, request, { name, target, leavesSome });
    const parameters = withValues(parametersOf(state), values);
    const moved = new Set(moving);
    const changes = unique([...moving, ...(linked.get(target) ?? [])]).flatMap((candidate) => {
      const relink = (text: string) =>
        target !== name && moved.has(candidate) ? renameBlank(text, name, targetLabel) : text;
      const template = mapWording(templateOf(state, candidate), relink);
      const change = rewordingOf(state, candidate, { template, parameters, sameMeaning: request.sameMeaning });
      return change ? { ...change, reopens: reopenedByValue(state, candidate, change, name) } : [];
    });
    return {
      name,
      rename: target === name ? undefined : target,
      values,
      changes,
      ...(labels.length > 0 && { labels }),
    };
  },
  subjects: ({ name, rename = name, changes }) => [
    ...[name, rename].map(parameterSubject),
    ...changes.filter(isBinding).flatMap((change) => [change.candidate, ...alsoChangedBy(change)]),
  ],
  apply(review, decision) {
    giveValues(review, decision.values);
    for (const change of decision.changes.filter(isBinding)) applyRewording(review, change, decision);
  },
  describe({ value, changes, create, reason, labels = [], ...names }) {
    const [name, rename] = [names.name, names.rename].map((key) => key && spellingOf(key, labels));
    const setting = value === undefined ? "" : value === null ? "empty" : value;
    const did = rename
      ? `Linked to [[${rename}]] in place of [[${name}]]${setting && `, and set it to ${setting}`}`
      : value === null
        ? `Emptied [[${name}]]`
        : `Set [[${name}]] to ${setting}${create && reason ? ` (${reason})` : ""}`;
    return changes.length > 0 ? `${did}; this changes ${formatList(changes.map(labelOf))}` : did;
  },
};

function usersOf(
  state: State,
  { name: typed, uses, create }: Request,
  linked: ReadonlyMap<string, Candidate[]>,
): Candidate[] {
  const name = blankName(typed);
  const users = linked.get(name) ?? [];
  const exists = users.length > 0 || parameterNamed(parametersOf(state), name) !== undefined;
  if (!create && !exists && !isPlaceholder(state, name)) {
    const known = [...linked.keys()].sort();
    throw new ReqfuseError(
      `No wording has the blank [[${typed}]]. The blanks are: ${formatList(known, 30) || "none"}.`,
    );
  }
  const [listed, actual] = [unique(uses ?? []).sort(), users.map(({ id }) => id).sort()];
  if (uses && JSON.stringify(listed) !== JSON.stringify(actual)) {
    throw new ReqfuseError(`The wordings that use [[${name}]] have changed. Look at them again before you decide.`, {
      code: "conflict",
      yours: listed.join(", "),
      theirs: actual.join(", "),
    });
  }
  return users;
}

function userNamed(state: State, id: string, name: string, users: Candidate[]): Candidate {
  const candidate = candidateNamed(state, id);
  if (users.includes(candidate)) return candidate;
  throw new ReqfuseError(`${id} does not use [[${name}]].`, { candidate: candidate.id });
}

function numberedName(name: string, isTaken: (name: string) => boolean): string {
  let number = 2;
  while (isTaken(`${name} ${number}`)) number++;
  return `${name} ${number}`;
}

/** The links take the value that is given, else the one that their new parameter has, else the one that they had. */
function valuesAfter(
  state: State,
  { value, rename, only }: Request,
  { name, target, leavesSome }: { name: string; target: string; leavesSome: boolean },
): ParameterFindings["values"] {
  if (value === undefined && target === name)
    throw new ReqfuseError(
      rename || only ? `That would not change [[${name}]].` : `Give [[${name}]] a value, or another name.`,
    );
  if (value !== undefined && isConfigured(state, target))
    throw new ReqfuseError(`"${target}" is set in reqfuse.yaml, which takes precedence. Change it there.`);
  const known = parametersOf(state);
  const inherited = parameterNamed(known, target) ?? parameterNamed(known, name) ?? null;
  const values: ParameterFindings["values"] = [];
  if (target !== name && !leavesSome && !isConfigured(state, name)) values.push([name, null]);
  if (!isConfigured(state, target)) values.push([target, value === undefined ? inherited : value]);
  return values;
}

/** A duplicate still says the same if a blank was only filled, or if it follows the same parameter. */
function reopenedByValue(state: WordingSources, candidate: Candidate, change: Rewording, name: string) {
  if (!change.accepts) return { implementation: false, candidates: [] };
  const hadValue = parameterNamed(candidate.values ?? {}, name) !== undefined;
  const follows = (id: string): boolean =>
    Object.keys(change.template).length === 0 && blanksOf(templateOf(state, candidateNamed(state, id))).includes(name);
  return { ...change.reopens, candidates: change.reopens.candidates.filter((id) => hadValue && !follows(id)) };
}
