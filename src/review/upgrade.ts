// Format 1 worked out part of a decision's effect at each replay. This stores that part as findings, once.

import { blankName, type Parameters } from "../domain/blanks.js";
import type { Hallucination, Proposal } from "../domain/candidate.js";
import { byId, unique } from "../domain/collections.js";
import type { Signature, Wording } from "../domain/decision.js";
import type { Passage } from "../domain/description.js";
import { candidateKey, derivedKey } from "../domain/keys.js";
import type { Alias, StoredStatement } from "../domain/records.js";
import { EMPTY_SYSTEM_MODEL } from "../domain/system-model.js";
import type { Basis } from "./basis.js";
import type { Candidate } from "./candidate.js";
import { type Decision, describeDecision, type KindName, kindOf } from "./decision.js";
import { recordOf, recordOfStatus } from "./decision-kind.js";
import { pin } from "./kinds/accept.js";
import { mergeOf } from "./kinds/merge.js";
import { linkedCandidates } from "./parameters.js";
import { Review } from "./review.js";
import { type Revision, rewordingOf } from "./rewording.js";
import { candidateNamed } from "./state.js";
import type { NewCandidate } from "./variants.js";
import { parametersOf, scopeOf, templateOf, type WordingSources, withValues } from "./wording.js";

type OldCandidate = Omit<NewCandidate, "key" | "control">;

/** The fields of a format 1 decision that the upgrade reads. Each kind has some of them, and any others stay as they are. */
export interface Format1Decision
  extends Omit<Signature, "key" | "actor">,
    Partial<Record<"candidate" | "other" | "control" | "controlText" | "requirement" | "statement", string>>,
    Partial<Record<"text" | "title" | "verification" | "reason" | "name" | "value", string>> {
  kind: KindName;
  hallucination?: Hallucination;
  grounds?: { controls: Record<string, string>; passages: string[]; parameters: Parameters };
  variants?: OldCandidate[];
  part?: OldCandidate;
  decision?: number;
}

interface Format1Project {
  project: string;
  proposals: Proposal[];
  aliases: Alias[];
  statements: StoredStatement[];
  /** Of every version of the description, the current one's last. */
  passages: Passage[];
  /** Those of `reqfuse.yaml`. */
  parameters: Parameters;
}

type Context = WordingSources & { project: string; passages: Map<string, Passage> };

/** Format 1 took a rejection with such a reason to find nothing wrong with the requirement itself. */
const ALREADY_COVERED =
  /\b(already\W+(covered|met|have|accepted)|covered (already|elsewhere)|duplicat\w+|redundant|same as)\b|^(covered|repeat)\b/i;

/** A format 1 log in today's form. Replayed, it gives every candidate the id, wording, details and status that it had. */
export function upgradeDecisions(log: Format1Decision[], project: Format1Project): Decision[] {
  const review = new Review({ ...project, decisions: [] });
  const context = {
    ...project,
    review,
    system: EMPTY_SYSTEM_MODEL,
    statements: byId(project.statements),
    passages: byId(project.passages),
  };
  for (const old of log) {
    const { grounds: _grounds, controlText, ...kept } = old;
    const made = {
      ...kept,
      ...(old.kind === "not-applicable" && { controlText }),
      ...findingsOf(context, old),
      key: derivedKey(project.project, "decision", old.number, old.at, old.batch),
      actor: { kind: "person" },
    } as Decision;
    const subjects = made.kind === "undo" ? review.numbered(made.decision)?.subjects : kindOf(made).subjects(made);
    review.append([{ ...made, subjects: unique([...old.subjects, ...(subjects ?? [])]) }]);
  }
  return review.log;
}

function findingsOf(context: Context, old: Format1Decision): object {
  const { text = "", verification = null, control = "" } = old;
  switch (old.kind) {
    case "applicable":
    case "not-applicable":
      return {};
    case "undo":
      return { target: describeDecision(context.review.numbered(old.decision) as Decision) };
    case "parameter": {
      const name = blankName(old.name ?? "");
      const values: [string, string][] = [[name, old.value ?? ""]];
      const parameters = { ...withValues(parametersOf(context), values), ...context.parameters };
      const users = linkedCandidates(context).get(name) ?? [];
      return { name, values, changes: users.flatMap((user) => reworded(context, user, old, { parameters }) ?? []) };
    }
    case "add":
      return {
        ...acceptance(context, old),
        candidateKey: candidateKey(context.project, { id: old.candidate ?? "", text }),
        ...pin(
          context,
          { text, title: null, rationale: null, verification },
          { controls: [control], elements: [], threats: [], severity: null },
        ),
      };
    default:
      return findingsOn(context, candidateNamed(context, old.candidate ?? ""), old);
  }
}

function findingsOn(context: Context, candidate: Candidate, old: Format1Decision): object {
  const { text, title, verification } = old;
  const keyed = (made: OldCandidate) => ({
    ...made,
    control: candidate.control,
    key: candidateKey(context.project, made),
  });
  const variants = old.variants?.map(keyed) ?? [];
  const record = recordOf(context, candidate);
  switch (old.kind) {
    case "accept": {
      const template = { ...templateOf(context, candidate), text: text ?? candidate.text };
      const pinned = pin(context, template, scopeOf(context, candidate));
      return { ...recordOfStatus(context, candidate), ...acceptance(context, old), ...pinned, variants };
    }
    case "edit": {
      const rewording = reworded(context, candidate, old, { template: { text, title, verification } });
      return { ...record, wording: rewording?.after ?? record.wording, rewording, variants };
    }
    case "reject": {
      const alreadyCovered = (!old.hallucination && ALREADY_COVERED.test(old.reason ?? "")) || undefined;
      const reopened = candidate.duplicates.map(({ id }) => id);
      return { ...recordOfStatus(context, candidate), alreadyCovered, reopened, variants };
    }
    case "duplicate-of": {
      const original = recordOf(context, candidateNamed(context, old.other ?? ""));
      const controls = controlTexts({ [candidate.control]: old.controlText ?? "" });
      return { ...recordOfStatus(context, candidate), original, controls, variants };
    }
    case "merge": {
      const { kept, absorbed, findings } = mergeOf(context, candidate, candidateNamed(context, old.other ?? ""));
      return {
        ...findings,
        carried: { ...findings.carried, implementation: kept.implementation ?? absorbed.implementation },
      };
    }
    case "split":
      return { ...record, leadText: text, part: old.part && keyed(old.part) };
    case "lead":
      return { ...record, leadText: text, rewording: newLeadsDetails(context, candidate, old) };
    case "confirm":
      return { ...record, basis: basisOf(context, old) };
    case "defer":
    case "reopen":
      return recordOfStatus(context, candidate);
    default:
      return record;
  }
}

/** Other tools know these requirements by identifiers that derive from their ids, so the id is the key. */
const acceptance = (context: Context, old: Format1Decision) => ({
  requirement: old.requirement,
  requirementKey: old.requirement,
  basis: basisOf(context, old),
});

const controlTexts = (texts: Record<string, string>): Basis["controls"] =>
  Object.fromEntries(
    Object.entries(texts).map(([id, text]) => [id, text === "(no longer in the catalogue)" ? null : text]),
  );

const basisOf = ({ passages }: Context, { grounds }: Format1Decision): Basis => ({
  controls: controlTexts(grounds?.controls ?? {}),
  passages: (grounds?.passages ?? []).flatMap((id) => passages.get(id) ?? []).map(({ text: _text, ...place }) => place),
  parameters: grounds?.parameters ?? {},
});

/** In format 1 a rewording reopened nothing. Where it changed another person's requirement, its author is now named. */
function reworded(context: Context, candidate: Candidate, { by }: Format1Decision, revision: Revision) {
  const rewording = rewordingOf(context, candidate, revision);
  const reopens = { implementation: false, candidates: [] };
  return rewording && { ...rewording, reopens, accepts: rewording.accepts && by !== candidate.decided?.by };
}

/** In format 1 even a requirement took its new lead's title and verification, unless they had been edited. */
function newLeadsDetails(context: Context, candidate: Candidate, old: Format1Decision) {
  const [before, after] = [candidate.lead, old.statement].map((id) => context.statements.get(id ?? ""));
  const template: Partial<Wording> = {};
  for (const field of ["title", "verification"] as const) {
    if (candidate.settled?.[field] === (before?.[field] ?? null)) template[field] = after?.[field] ?? null;
  }
  return Object.keys(template).length > 0 ? reworded(context, candidate, old, { template }) : undefined;
}
