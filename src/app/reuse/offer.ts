import { blankName } from "../../domain/blanks.js";
import { NO_CONTROL, type Proposal } from "../../domain/candidate.js";
import { groupBy, unique } from "../../domain/collections.js";
import { candidateKey } from "../../domain/keys.js";
import type { ControlAccount, Requirement } from "../../domain/specification.js";
import { formatList } from "../../domain/wording.js";
import type { DecisionRequest } from "../../review/decision.js";
import { listParameters } from "../../review/parameters.js";
import { wordingOf } from "../../review/wording.js";
import type { Store } from "../../store/store.js";
import { sameText, textKey } from "../../text/same-text.js";
import { publishedIdOf } from "../catalogs/reconcile.js";
import type { ImportedRow } from "../import/files.js";
import { recordDecisions } from "../project/decisions.js";
import { loadState } from "../project/load-state.js";
import type { SourceBaseline } from "./read-baseline.js";

/** A project with no controls takes the baseline's. A catalogue that is named later adopts those that it has too. */
function startControls(store: Store, controls: ControlAccount[]): void {
  store.controls.put(
    controls.map(({ id, publishedId, sourceId, title, text, family, reference, guidance, objectives, catalog }) => ({
      ...{ id, publishedId, sourceId, title, text, family, reference, guidance, objectives, catalog },
      source: null,
      scope: "selected",
    })),
  );
}

/** Each of the baseline's controls that this project has too: with the same id, and no other text. */
function sharedControls(store: Store, theirs: ControlAccount[]): Map<string, string> {
  const ours = groupBy(store.controls.all(), publishedIdOf);
  return new Map(
    theirs.flatMap((control): [string, string][] => {
      const named = unique([publishedIdOf(control), control.id]).flatMap((id) => ours.get(id) ?? []);
      const same = named.find(({ text }) => sameText(text, control.text)) ?? named.find(({ text }) => !text);
      return same ? [[control.id, same.id]] : [];
    }),
  );
}

/** Stores the baseline's requirements as candidates with no votes, and says what became of each. */
export function offerRequirements(store: Store, { name, specification, templateOf }: SourceBaseline): ImportedRow[] {
  if (store.controls.all().length === 0) startControls(store, specification.controls);
  const shared = sharedControls(store, specification.controls);
  const state = loadState(store);
  const known = new Map(
    [...state.review.candidates.values()]
      .filter(({ status, origin }) => status === "accepted" || origin === "team")
      .flatMap((candidate) =>
        [candidate.source?.text ?? [], wordingOf(state, candidate).text]
          .flat()
          .map((text) => [textKey(text), candidate.id] as const),
      ),
  );

  function offer(requirement: Requirement): string {
    const twin = known.get(textKey(requirement.text));
    if (twin) return `The same as ${twin}, so not added`;
    const { partialControls = [], severity, inheritedFrom } = requirement;
    // To accept a candidate covers its controls, so a partial trace must not come with it.
    const full = requirement.controls.filter((id) => !partialControls.includes(id));
    const controls = unique(full.flatMap((id) => shared.get(id) ?? []));
    const [control = NO_CONTROL, ...otherControls] = controls;
    const { text, title, rationale, verification } = templateOf(requirement);
    const id = state.review.newId(control);
    const proposal: Proposal = {
      ...{ id, key: candidateKey(store.key, { id, text }), control, otherControls, text },
      title: title ?? undefined,
      reasoning: rationale ?? undefined,
      verification: verification ?? undefined,
      severity: severity ?? undefined,
      ...{ lead: null, statements: [], origin: "team", verdicts: [] },
      source: {
        ...{ system: specification.system.title, baseline: name, id: requirement.id },
        ...{ text: requirement.text, inheritedFrom },
      },
    };
    store.proposals.put([proposal]);
    const lost = full.filter((each) => !shared.has(each));
    const without = lost.length > 0 ? ` (this project does not have ${formatList(lost)})` : "";
    return `Candidate ${id}, under ${controls.join(", ") || "no control"}${without}`;
  }

  return specification.requirements.map((each) => ({ id: each.id, text: each.text, result: offer(each) }));
}

/** Sets the baseline's values by decisions, which the history shows and an undo takes back. The project's own stay. */
export function carryValues(store: Store, { name, specification }: SourceBaseline, by?: string): ImportedRow[] {
  const state = loadState(store);
  const own = new Map(listParameters(state).map((parameter) => [parameter.name, parameter]));
  const reason = `Carried over from ${specification.system.title}, baseline ${name}`;
  const requests: DecisionRequest[] = [];
  const rows = Object.entries(specification.parameters).map(([parameter, value]) => {
    const row = { id: `[[${parameter}]]`, text: value };
    const { value: kept = null, uses = [] } = own.get(blankName(parameter)) ?? {};
    if (kept !== null) return { ...row, result: `This project's value stays: ${kept}` };
    const signed = uses.flatMap(({ requirement }) => requirement ?? []);
    if (signed.length > 0) return { ...row, result: `Not set, since that would change ${formatList(signed)}` };
    requests.push({ kind: "parameter", name: parameter, value, create: true, reason });
    return { ...row, result: "Set in your name" };
  });
  if (requests.length > 0) recordDecisions(store, state, requests, { by });
  return rows;
}
