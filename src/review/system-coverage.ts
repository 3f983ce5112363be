import { PRIORITIES } from "../domain/candidate.js";
import { groupBy, unique } from "../domain/collections.js";
import type { Element, ScopeNote, SystemModel, Threat } from "../domain/system-model.js";
import { traceOf } from "./applicability.js";
import { cachedForAll } from "./cached.js";
import type { Candidate } from "./candidate.js";
import { scopeNotesOf } from "./corrections.js";
import { awaitsReading } from "./coverage.js";
import { byRequirementId } from "./ids.js";
import { threatRisks } from "./risks.js";
import type { State } from "./state.js";
import { systemModelOf } from "./system-model.js";
import { scopeOf } from "./wording.js";

interface Answered {
  /** The ids of its accepted requirements. */
  requirements: string[];
  /** The controls that those trace to. */
  controls: string[];
  /** How many of its candidates await reading. */
  unread: number;
}

export type ElementAccount = Element & Answered;
export type ThreatAccount = Threat & Answered & { riskAccepted: boolean };

/** The corrected system model, with what answers each element and threat. */
export interface SystemAccount extends SystemModel {
  elements: ElementAccount[];
  threats: ThreatAccount[];
  notes: ScopeNote[];
}

/** For each candidate, its links to elements and threats, if it has any. */
const linksOfAll = cachedForAll((state: State, candidate: Candidate) => {
  const { elements, threats } = scopeOf(state, candidate);
  if (elements.length + threats.length === 0) return undefined;
  const isUnread = awaitsReading(state, candidate);
  return [...elements, ...threats].map((part) => ({ part, candidate, isUnread }));
});

export function accountForSystem(state: State): SystemAccount {
  const { elements, flows, threats, questions } = systemModelOf(state);
  const links = groupBy(
    linksOfAll(state)
      .filter((some) => some !== undefined)
      .flat(),
    ({ part }) => part,
  );
  function answered({ id }: { id: string }): Answered {
    const own = links.get(id) ?? [];
    const accepted = own.map(({ candidate }) => candidate).filter(({ status }) => status === "accepted");
    return {
      requirements: accepted.flatMap(({ requirement }) => requirement ?? []).sort(byRequirementId),
      controls: unique(accepted.flatMap((candidate) => traceOf(state, candidate))),
      unread: own.filter(({ isUnread }) => isUnread).length,
    };
  }
  /** The description may have been edited since the model was made. */
  const withPassagesNow = <Part extends { passages: string[] }>(part: Part): Part => ({
    ...part,
    passages: unique(part.passages.flatMap((id) => state.versions.successor(id)?.id ?? [])),
  });
  return {
    elements: elements.map((element) => ({ ...withPassagesNow(element), ...answered(element) })),
    flows: flows.map(withPassagesNow),
    threats: threats.map((threat) => ({
      ...threat,
      ...answered(threat),
      riskAccepted: state.review.stateOf(threatRisks).has(threat.id),
    })),
    questions,
    notes: scopeNotesOf(state.review),
  };
}

/** Those that no accepted requirement answers, the most severe first. */
export const uncoveredThreats = ({ threats }: SystemAccount): ThreatAccount[] =>
  threats
    .filter(({ requirements }) => requirements.length === 0)
    .sort((a, b) => PRIORITIES.indexOf(a.severity) - PRIORITIES.indexOf(b.severity));

/** For a system model that is in no project. */
export function unanswered(model: SystemModel): SystemAccount {
  const bare = <Part>(part: Part): Part & Answered => ({ ...part, requirements: [], controls: [], unread: 0 });
  return {
    ...model,
    elements: model.elements.map(bare),
    threats: model.threats.map((threat) => bare({ ...threat, riskAccepted: false })),
    notes: [],
  };
}
