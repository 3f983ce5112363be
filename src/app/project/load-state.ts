import { Versions } from "../../documents/versions.js";
import type { Control } from "../../domain/catalog.js";
import { byId, groupBy } from "../../domain/collections.js";
import { digest } from "../../domain/digest.js";
import { EMPTY_SYSTEM_MODEL } from "../../domain/system-model.js";
import { Review } from "../../review/review.js";
import { isCurrent, type State } from "../../review/state.js";
import type { Store } from "../../store/store.js";

/** A screening holds only for the description and the control's text that it saw. */
export const screeningInput = (description: string | undefined, { text }: Control): string => digest(description, text);

export function loadState(store: Store): State {
  const description = store.description();
  const controls = byId(store.controls.all());
  const editions = new Map(store.editions.all().map((edition) => [edition.control, edition]));
  const answers = store.answers.all().filter((answer) => isCurrent({ editions }, answer));
  const answering = new Set(answers.map(({ run }) => run));
  const screenings = (store.fact("plan")?.screen ? store.screenings.all() : []).filter(({ control, input }) => {
    const screened = controls.get(control);
    return screened && input === screeningInput(description?.version, screened);
  });
  const versions = new Versions(description, () => store.descriptions.all());
  const fromViewpoints = store.fact("plan")?.runs.some((id) => store.runs.get(id)?.viewpoint) ?? false;
  return {
    versions,
    controls,
    editions,
    screenings: new Map(screenings.map((screening) => [screening.control, screening])),
    runs: store.runs.all().filter(({ id }) => answering.has(id)),
    answers: groupBy(answers, ({ control }) => control),
    statements: byId(store.statements.all()),
    parameters: store.fact("settings")?.parameters ?? {},
    system: store.fact("systemModel")?.model ?? EMPTY_SYSTEM_MODEL,
    openScope: store.fact("plan")?.openScope ?? false,
    baselines: store.baselines.all(),
    assessments: store.assessments.all(),
    mappings: new Map(store.mappings.all().map((mapping) => [mapping.control, mapping])),
    carriedRejections: store.imports.all().flatMap(({ rejections = [], undone }) => (undone ? [] : rejections)),
    unassessed: fromViewpoints && versions.since(store.fact("systemModel")?.description) !== undefined,
    review: new Review({
      proposals: store.proposals.all(),
      aliases: store.aliases.all(),
      decisions: store.decisions.since(0),
    }),
  };
}
