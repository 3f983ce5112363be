import { Versions } from "../../documents/versions.js";
import type { Parameters } from "../../domain/blanks.js";
import { byId, groupBy } from "../../domain/collections.js";
import type { Edition, ProjectControl, StoredDescription } from "../../domain/records.js";
import { formatList, plural } from "../../domain/wording.js";
import { reasonToRedraft } from "../../drafting/redraft.js";
import type { PlannedRun } from "../../drafting/runs.js";
import { rulingOn } from "../../review/coverage.js";
import { isCurrent, type State } from "../../review/state.js";
import type { Store } from "../../store/store.js";
import { loadState, screeningInput } from "../project/load-state.js";

/** What `run` has to do for one control. */
export interface Job {
  control: ProjectControl;
  /** The edition that its answers go to. */
  edition: Edition;
  runs: PlannedRun[];
  /** Why its earlier votes are set aside, if they are. */
  redraft?: string;
  /** Whether it must be screened before it is drafted. */
  screen: boolean;
}

export interface Agenda {
  jobs: Job[];
  /** What has changed since the last run, and what follows from it. */
  notes: string[];
}

interface Assignment {
  description: StoredDescription;
  controls: ProjectControl[];
  parameters: Parameters;
  runs: PlannedRun[];
  screen: boolean;
  /** Redraft every control whose description has changed, however slightly. */
  redraftAll: boolean;
}

/** Sets the sources as they are now against what the project holds. Changes nothing. */
export function agendaFor(store: Store, assignment: Assignment): Agenda {
  const stored = loadState(store);
  const versions = new Versions(assignment.description, () => store.descriptions.all());
  const state: State = { ...stored, versions, controls: byId(assignment.controls) };
  const drafts = groupBy(
    [...state.statements.values()].filter((statement) => isCurrent(state, statement)),
    ({ control }) => control,
  );

  function jobFor(control: ProjectControl): Job {
    const { id, text: controlText } = control;
    const answers = (state.answers.get(id) ?? []).filter(({ outcome }) => outcome !== "failed");
    const answered = new Set(answers.map(({ run }) => run));
    const ruling = rulingOn(state, id);
    const due = ruling?.kind === "not-applicable" ? [] : assignment.runs.filter((run) => !answered.has(run.id));
    const old = state.editions.get(id);
    const edition = {
      control: id,
      number: old?.number ?? 1,
      description: assignment.description.version,
      controlText,
      parameters: assignment.parameters,
    };

    if (answers.length === 0) {
      const screening = assignment.screen && !ruling ? store.screenings.get(id) : undefined;
      const screened = screening?.input === screeningInput(assignment.description.version, control);
      return {
        control,
        edition,
        runs: screened && !screening.applies ? [] : due,
        screen: assignment.screen && !ruling && !screened,
      };
    }
    if (ruling?.kind === "not-applicable" && ruling.overrules) return { control, edition, runs: [], screen: false };

    const revision = versions.since(old?.description);
    const present = { control, parameters: assignment.parameters, revision };
    const redraft =
      (old && reasonToRedraft({ edition: old, statements: drafts.get(id) ?? [] }, present)) ??
      (assignment.redraftAll && revision ? "it was drafted on an earlier version" : undefined);
    if (redraft)
      return {
        control,
        edition: { ...edition, number: edition.number + 1 },
        runs: assignment.runs,
        redraft,
        screen: false,
      };
    return { control, edition: revision && old ? old : edition, runs: due, screen: false };
  }

  const jobs = assignment.controls.filter(({ scope, text }) => scope === "selected" && text).map(jobFor);
  const notes = [
    ...describeEdits(versions, store.fact("plan")?.description),
    ...describeCatalog(stored, assignment),
    ...describeJobs(jobs, assignment),
  ];
  return { jobs, notes };
}

function describeEdits(versions: Versions, lastRun: string | undefined): string[] {
  const revision = versions.since(lastRun);
  if (!revision) return [];
  const successors = [...revision.successors.values()];
  if (successors.length + revision.added.length === 0) return ["The description's headings or their order changed."];
  const edited = successors.filter((passage) => passage !== null);
  const places = [
    ...new Set([...edited, ...revision.added].map(({ heading, file }) => heading.split(" › ").at(-1) || file)),
  ];
  const counts = `${plural(edited.length, "passage")} edited, ${revision.added.length} added, ${successors.length - edited.length} removed`;
  return [`The description changed: ${counts}${places.length > 0 ? ` (under ${formatList(places)})` : ""}.`];
}

function describeCatalog({ controls: before }: State, { controls }: Assignment): string[] {
  if (before.size === 0) return [];
  const changes = groupBy(controls, ({ id, text, scope }) => {
    const old = before.get(id);
    if (!old) return "New";
    if (scope === "removed" && old.scope !== "removed") return "No longer in the catalogue";
    return old.text && old.text !== text ? "Reworded" : "";
  });
  changes.delete("");
  return Array.from(
    changes,
    ([change, changed]) =>
      `${change}: ${plural(changed.length, "control")} (${formatList(changed.map(({ id }) => id))}).`,
  );
}

function describeJobs(jobs: Job[], { description }: Assignment): string[] {
  const ids = (these: Job[]): string =>
    `${plural(these.length, "control")} (${formatList(these.map(({ control }) => control.id))})`;
  const redrafts = groupBy(
    jobs.filter(({ redraft }) => redraft),
    ({ redraft }) => redraft,
  );
  const kept = jobs.filter(({ edition }) => edition.description !== description.version);
  return [
    ...Array.from(redrafts, ([reason, these]) => `To redraft, because ${reason}: ${ids(these)}.`),
    ...(kept.length > 0
      ? [
          `Kept from an earlier version, since nothing that their drafts cite has changed: ${ids(kept)}. --redraft redoes them.`,
        ]
      : []),
  ];
}
