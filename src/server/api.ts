// What the server and the web app say to each other. The web app imports these types, and nothing else of the server.

import type { Config } from "../app/config/schema.js";
import type { ProjectStatus } from "../app/project/status.js";
import type { Progress } from "../app/run/progress.js";
import type { Control } from "../domain/catalog.js";
import type { Description } from "../domain/description.js";
import type { RunResult } from "../domain/run-result.js";
import type { Section } from "../domain/sections.js";
import type { ChainName } from "../drafting/chain.js";
import type { Advice } from "../ranking/advice/advice.js";
import type { QueueItem } from "../ranking/queue.js";
import type { HistoryEntry } from "../review/history.js";
import type { ErrorBody } from "./error-body.js";

export type { DescriptionPreview } from "../app/description/describe.js";
export type { ImportPlan } from "../app/import/import.js";
export type { Estimate } from "../app/run/estimate.js";
export type { Access } from "../domain/access.js";
export type { Flag, Implementation, Priority, Status } from "../domain/candidate.js";
export type { Control } from "../domain/catalog.js";
export type { Passage } from "../domain/description.js";
export type { ControlAccount, Coverage } from "../domain/specification.js";
export type { CandidateDetail, Member, Vote } from "../ranking/detail.js";
export type { DecisionRequest } from "../review/decision.js";
export type { ErrorBody } from "./error-body.js";
export type { ImportForm } from "./import-routes.js";
export type { RunForm } from "./requests.js";
export type { Api } from "./routes.js";
export type { Advice, HistoryEntry, Section };

/** What stays the same for as long as the server runs. */
export interface Session {
  /** Who decides, unless the tab says otherwise. */
  user: string;
  folder: string;
}

/** A queue item without what every re-ranking changes, so that only the rows that a decision touched are sent again. */
export type Row = Omit<QueueItem, "rank" | "score" | "lead" | "statements" | "validity" | "key" | "severityReason">;

export interface Sources {
  controls: Control[];
  description: Description | null;
}

/** How the queue differs from the version that a tab has. */
export interface QueueChange {
  version: string;
  /** The number of the last decision. */
  revision: number;
  /** Every id, best first, and the score of each. */
  order: string[];
  scores: number[];
  /** Only those that are new or have changed. */
  rows: Row[];
  /** Only if they have changed. */
  sources?: Sources;
}

export interface RunState {
  phase: "running" | "stopped" | RunResult;
  progress: Progress | null;
  notes: string[];
  problems: ErrorBody[];
}

/** What the project's last run left undone, whoever started it. */
export interface Unfinished {
  calls: ProjectStatus["calls"];
  /** Why calls failed, each reason once. */
  reasons: string[];
}

export interface Update {
  /** Null when the folder has no project; absent when nothing has changed. */
  queue?: QueueChange | null;
  /** The last run that was started from the workbench. */
  run: RunState | null;
  /** Why an edit to `reqfuse.yaml` could not be loaded. */
  problem?: string;
}

/** Sent for each decision once it is on disk. */
export type Receipt = Pick<HistoryEntry, "number" | "summary" | "subjects">;

export interface Overview {
  status: ProjectStatus;
  advice: Advice;
}

export interface HistoryPage {
  /** Newest first. */
  entries: HistoryEntry[];
  /** How many match. */
  total: number;
  /** Everyone who has decided anything. */
  people: string[];
}

export interface Setup {
  config: Config;
  /** How a run asks unless it is told otherwise. */
  chain: ChainName;
  /** `key` names the variable that a hosted provider needs. Its value never leaves the server. */
  providers: { name: string; example: string; key?: { variable: string; set: boolean } }[];
}
