import { everyPassage } from "../../documents/versions.js";
import type { AgentSuggestion } from "../../domain/agent-suggestion.js";
import type { Baseline } from "../../domain/baseline.js";
import type { Control } from "../../domain/catalog.js";
import { unique } from "../../domain/collections.js";
import type { Description } from "../../domain/description.js";
import type { Specification } from "../../domain/specification.js";
import type { SpecificationDiff } from "../../domain/specification-diff.js";
import type { VoteTable } from "../../domain/votes.js";
import type { ExportFormat } from "../../export/formats.js";
import { type FuseOptions, methodNameOf } from "../../fusion/fuse.js";
import { DEFAULT_METHOD, type MethodName } from "../../fusion/methods.js";
import { unplaced } from "../../merging/placement.js";
import { type Advice, adviceOf } from "../../ranking/advice/advice.js";
import { type CandidateDetail, detailOf } from "../../ranking/detail.js";
import { filterQueue, type QueueFilter } from "../../ranking/filter.js";
import { Inspector } from "../../ranking/inspector.js";
import { type QueueItem, type Ranking, rank } from "../../ranking/queue.js";
import { voteTableOf } from "../../ranking/vote-table.js";
import { agentSuggestions } from "../../review/agent-suggestions.js";
import type { Decision, DecisionRequest } from "../../review/decision.js";
import { filterHistory, type HistoryEntry, type HistoryFilter, historyOf } from "../../review/history.js";
import { type Assignment, assignmentsIn, type Discussion, discussionOf } from "../../review/kinds/collaborate.js";
import { systemNameOf } from "../../review/kinds/name-system.js";
import { listParameters, type Parameter } from "../../review/parameters.js";
import { candidateNamed, type State } from "../../review/state.js";
import { accountForSystem, type SystemAccount } from "../../review/system-coverage.js";
import { baselinesOf, frozenSpecification } from "../../specification/frozen.js";
import type { Problem } from "../../specification/problem.js";
import { openStore } from "../../store/local/open.js";
import type { Store } from "../../store/store.js";
import { type PendingChanges, pendingChanges } from "../change/pending.js";
import type { CheckDemands } from "../check.js";
import { fromProject } from "../config/layout.js";
import { SourceEdits } from "../config/settings.js";
import type { ConsentOptions } from "../consent/consent.js";
import { Regrouper } from "../merge/regroup.js";
import { type PendingMapping, pendingMappings } from "../reuse/pending.js";
import { weightsOf } from "../votes/weights.js";
import type { BaselineOptions } from "./baselines.js";
import type { DecideOptions } from "./decisions.js";
import type { ExportOptions } from "./export.js";
import { loadState } from "./load-state.js";
import type { ProposedRewording, RewordOptions } from "./rewording.js";
import { specificationOf } from "./specification.js";
import { type ProjectStatus, statusOf } from "./status.js";

export interface OpenOptions extends Pick<FuseOptions, "method">, ConsentOptions {
  /** Weights from another project, or the path of a file of them. */
  weights?: FuseOptions["weights"] | string;
}

interface Loaded {
  version: number;
  state: State;
  inspector: Inspector;
  ranking?: Ranking & { advice?: Advice };
}

/** Opens the project in a folder. `method` and `weights` override those of `reqfuse.yaml`. Close it when done. */
export async function openProject(folder = ".", options: OpenOptions = {}): Promise<Project> {
  const store = await openStore(folder);
  try {
    return await Project.over(store, folder, options);
  } catch (error) {
    store.close();
    throw error;
  }
}

/** A project's queue, decisions and exports. It sees what other programs do to the project while it is open. */
export class Project {
  readonly folder: string;
  readonly #store: Store;
  readonly #edits: SourceEdits;
  readonly #options: OpenOptions;
  #fusion: FuseOptions = {};
  #settingsStamp: string | undefined;
  #loaded: Loaded | undefined;

  /** @internal */
  static async over(store: Store, folder: string, options: OpenOptions = {}): Promise<Project> {
    const project = new Project(store, folder, options);
    await project.refresh();
    return project;
  }

  private constructor(store: Store, folder: string, options: OpenOptions) {
    this.folder = folder;
    this.#store = store;
    this.#edits = new SourceEdits(store, folder, options);
    this.#options = options;
  }

  /** Takes up edits to `reqfuse.yaml` and the description that were made since the project was opened. */
  async refresh(): Promise<void> {
    await this.#store.catchUp();
    const { method, weights, stamp } = await this.#edits.read();
    if (stamp === this.#settingsStamp) return;
    this.#fusion = {
      method: this.#options.method ?? (method as MethodName | undefined) ?? DEFAULT_METHOD,
      weights: await weightsOf(this.#options.weights ?? (weights && fromProject(this.folder, weights))),
    };
    this.#settingsStamp = stamp;
    this.#loaded = undefined;
  }

  /** Set while the description's files cannot be read, since nothing then becomes stale. */
  get descriptionNote(): string | undefined {
    return this.#edits.note;
  }

  /** Differs after anything has changed, whoever changed it. */
  get stamp(): string {
    return `${this.#settingsStamp}.${this.#current().version}.${this.revision}.${this.#current().state.baselines.length}`;
  }

  /** The number of the last decision. Pass it to `decide` as `seen`. */
  get revision(): number {
    return this.#current().state.review.revision;
  }

  /** Candidates, best first. */
  queue(filter: QueueFilter = {}): QueueItem[] {
    return filterQueue(
      this.#current().state,
      this.#ranking(),
      filter,
      filter.sample ? this.advice().sample : undefined,
    );
  }

  /** @internal The queue in parts, from which a caller can tell what has changed without reading it all. */
  ranking(): Pick<Ranking, "unranked" | "order" | "scores"> {
    return this.#ranking();
  }

  /** Where the ranking had to depart from its usual course, as when the weights lack a model. */
  get rankingNote(): string | undefined {
    return this.#ranking().fusion.note;
  }

  /** By its own id, an id that was merged into it, or its requirement's. */
  candidate(id: string): CandidateDetail {
    const { state } = this.#current();
    const { id: found } = candidateNamed(state, id);
    const ranking = this.#ranking();
    return detailOf(
      state,
      ranking.itemAt(ranking.order.indexOf(ranking.unranked.findIndex((item) => item.id === found))),
      ranking,
    );
  }

  status(): ProjectStatus {
    return statusOf(this.#store, this.#current().state);
  }

  /** What the queue still holds, which sample to read for that estimate, and what more runs would add. */
  advice(): Advice {
    const ranking = this.#ranking();
    ranking.advice ??= adviceOf(this.#current().state, ranking);
    return ranking.advice;
  }

  /** What changes to the description, the controls or the parameters have put in doubt, and what a model proposes. */
  changes(): PendingChanges {
    return pendingChanges(this.#store, this.#current().state);
  }

  /** The links from requirements to controls that wait for a person's `trace` or `untrace`. */
  mappings(): PendingMapping[] {
    return pendingMappings(this.#current().state);
  }

  /** Who decided what and when, oldest first. */
  history(filter: HistoryFilter = {}): HistoryEntry[] {
    const { state } = this.#current();
    return filterHistory(historyOf(state, state.review.log), filter);
  }

  /** What coding agents have suggested, oldest first. `decide` takes or dismisses one. */
  suggestions(): AgentSuggestion[] {
    return agentSuggestions(this.#current().state);
  }

  /** Who is to see to which candidates and controls. */
  assignments(): Assignment[] {
    return assignmentsIn(this.#current().state.review);
  }

  /** The comments on a candidate or a requirement, and whom it and its controls are assigned to. */
  discussion(id: string): Discussion {
    return discussionOf(this.#current().state, id);
  }

  /** Each parameter with its value, and the wordings that link to it. */
  parameters(): Parameter[] {
    return listParameters(this.#current().state);
  }

  /** The system model as corrected, with the requirements of each element and threat. */
  system(): SystemAccount {
    return accountForSystem(this.#current().state);
  }

  controls(): Control[] {
    return [...this.#current().state.controls.values()];
  }

  description(): Description | undefined {
    return this.#current().state.versions.current;
  }

  /** What the documents call the system. */
  systemName(): string {
    return systemNameOf(this.#current().state);
  }

  /** @internal Of the description's earlier versions too. */
  everyPassageText(): string[] {
    this.#current();
    return unique(
      this.#store.descriptions
        .all()
        .flatMap(everyPassage)
        .map(({ text }) => text),
    );
  }

  /** The votes on every candidate, labelled by the decisions so far. */
  voteTable(): VoteTable {
    const { state, inspector } = this.#current();
    return voteTableOf(state, inspector.profiles());
  }

  /** The present state, or a baseline as it was frozen. */
  specification({ baseline }: { baseline?: string } = {}): Specification {
    const { state } = this.#current();
    if (baseline !== undefined) return frozenSpecification(state, baseline);
    return specificationOf(this.#store, state, methodNameOf(this.#fusion));
  }

  /** Oldest first. */
  baselines(): Baseline[] {
    return baselinesOf(this.#current().state);
  }

  /** Freezes the specification under a name, for good. What is unsettled is listed in it, and does not stop it. */
  async baseline(name: string, options: BaselineOptions = {}): Promise<Baseline> {
    const { freeze } = await import("./baselines.js");
    return this.#store.write(() => {
      const subject = { store: this.#store, state: this.#current().state, specification: this.specification() };
      const baseline = freeze(subject, { ...options, name });
      this.#loaded = undefined;
      return baseline;
    });
  }

  /** Records that `by` approves a baseline, and returns it. */
  async approve(baseline: string, { role, ...options }: DecideOptions & { role: string }): Promise<Baseline> {
    await this.decide({ kind: "approve", baseline, role }, options);
    return frozenSpecification(this.#current().state, baseline).baseline;
  }

  /** What differs from a baseline in a later one, or by default in the present state. */
  async diff(older: string, newer?: string): Promise<SpecificationDiff> {
    const { diffFrom } = await import("./baselines.js");
    return diffFrom(this.#current().state, older, this.specification({ baseline: newer }));
  }

  /** What `check` would find in an export of the present state. */
  async check({ baseline, verified }: CheckDemands = {}): Promise<Problem[]> {
    const { checkSpecification } = await import("../../specification/check.js");
    const frozen = baseline === undefined ? undefined : this.specification({ baseline });
    return checkSpecification(this.specification(), {}, { verified, baseline: frozen, at: new Date().toISOString() });
  }

  /** Makes the decisions in order, all or none. They are on disk when this resolves. */
  async decide(requests: DecisionRequest | DecisionRequest[], options: DecideOptions = {}): Promise<Decision[]> {
    const { recordDecisions } = await import("./decisions.js");
    return this.#store.write(() => {
      const loaded = this.#current();
      loaded.ranking = undefined;
      const decisions = recordDecisions(this.#store, loaded.state, [requests].flat(), options);
      // An answer or a note changes the description.
      if (this.#store.description() !== loaded.state.versions.current) this.#loaded = undefined;
      return decisions;
    });
  }

  /** Asks a model to split a requirement, or to make it testable. To take the proposal, decide its `requests`. */
  async proposeRewording(id: string, options: RewordOptions = {}): Promise<ProposedRewording> {
    const { proposeRewording } = await import("./rewording.js");
    const subject = { store: this.#store, state: this.#current().state, folder: this.folder };
    return proposeRewording(subject, id, { consent: this.#options.consent, ...options });
  }

  /** What `decide` would return, with nothing decided. */
  async preview(requests: DecisionRequest | DecisionRequest[], options: DecideOptions = {}): Promise<Decision[]> {
    const { previewDecisions } = await import("./decisions.js");
    return previewDecisions(this.#current().state, [requests].flat(), options);
  }

  /** @internal Stores what reading has taken up in memory, so that later commands need not work it out again. */
  async save(): Promise<void> {
    await this.#store.write(() => this.#current());
  }

  /** Reviews a copy with a file of judgments as the reviewer, and returns the candidates in the order met. */
  async simulate(judgments: string): Promise<QueueItem[]> {
    const { simulate } = await import("./simulate.js");
    this.#current();
    return simulate(loadState(this.#store), judgments, this.#fusion);
  }

  async export(format: ExportFormat, options: ExportOptions = {}): Promise<string | Uint8Array> {
    const { exportProject } = await import("./export.js");
    return exportProject(
      format,
      {
        store: this.#store,
        state: this.#current().state,
        method: methodNameOf(this.#fusion),
        ranking: () => this.#ranking(),
      },
      options,
    );
  }

  /** Replaces the file only once the new content is whole, and never replaces one of the project's own sources. */
  async exportTo(path: string, format: ExportFormat, options: ExportOptions = {}): Promise<void> {
    const { writeOutputs } = await import("../write-outputs.js");
    const inputs = this.#store.controls.all().flatMap(({ source }) => (source ? fromProject(this.folder, source) : []));
    await writeOutputs(new Map([[path, await this.export(format, options)]]), {
      folder: this.folder,
      inputs: unique(typeof options.template === "string" ? [...inputs, options.template] : inputs),
    });
  }

  close(): void {
    this.#store.close();
  }

  #current(): Loaded {
    const { version } = this.#store;
    if (this.#loaded?.version !== version) {
      this.#edits.stage();
      const state = this.#placed();
      this.#loaded = { version, state, inspector: new Inspector(state) };
    }
    const { review } = this.#loaded.state;
    const others = this.#store.decisions.since(review.log.length);
    if (others.length > 0) {
      review.append(others);
      this.#loaded.ranking = undefined;
    }
    return this.#loaded;
  }

  /** Every statement is in a candidate: those that a run has not merged yet are provisionally grouped by text. */
  #placed(): State {
    const state = loadState(this.#store);
    const waiting = new Set(unplaced(state.statements, state.review.candidates.values()).map(({ control }) => control));
    if (waiting.size === 0) return state;
    new Regrouper(this.#store).byText([...waiting]);
    return loadState(this.#store);
  }

  #ranking(): NonNullable<Loaded["ranking"]> {
    const loaded = this.#current();
    loaded.ranking ??= rank(loaded.state, loaded.inspector, this.#fusion);
    return loaded.ranking;
  }
}
