// The library. Everything that the CLI and the workbench do is one of these calls.

export { type PackOptions, packProject } from "./app/archive/pack.js";
export { unpackProject } from "./app/archive/unpack.js";
export type { PendingChange, PendingChanges } from "./app/change/pending.js";
export { type CheckOptions, check } from "./app/check.js";
export type { ConsentCheck } from "./app/consent/consent.js";
export { correctFigure, type FigureCorrection } from "./app/description/correct-figure.js";
export { type DescribeOptions, type DescriptionPreview, describe } from "./app/description/describe.js";
export { type Diagnosis, type DoctorOptions, doctor } from "./app/doctor.js";
export { evidenceFile } from "./app/evidence-file.js";
export { runExample } from "./app/example.js";
export { exportDiff } from "./app/export-diff.js";
export { listImports, type PastImport } from "./app/import/history.js";
export {
  type ImportOptions,
  type ImportOutcome,
  type ImportPlan,
  importFiles,
  planImport,
  previewImport,
} from "./app/import/import.js";
export { type UndoImportOptions, undoImport } from "./app/import/undo.js";
export type { BaselineOptions } from "./app/project/baselines.js";
export type { DecideOptions } from "./app/project/decisions.js";
export type { Outcome } from "./app/project/outcome.js";
export { type OpenOptions, openProject, type Project } from "./app/project/project.js";
export type { ProposedRewording, RewordOptions } from "./app/project/rewording.js";
export type { ProjectStatus } from "./app/project/status.js";
export { type Purged, type PurgeOptions, purge } from "./app/purge/purge.js";
export type { PendingMapping } from "./app/reuse/pending.js";
export { type Reused, type ReuseOptions, reuse } from "./app/reuse/reuse.js";
export { type Estimate, estimate } from "./app/run/estimate.js";
export type { Progress } from "./app/run/progress.js";
export { type RunOptions, run } from "./app/run/run.js";
export { type EvaluateVotesOptions, evaluateVotes } from "./app/votes/evaluate.js";
export { type FusedVotes, type FuseVotesOptions, fuseVotes } from "./app/votes/fuse.js";
export { type CatalogOptions, readCatalog } from "./catalogs/read-catalog.js";
export { diagramOf } from "./diagram/svg.js";
export { readDescription } from "./documents/read-description.js";
export type { Access } from "./domain/access.js";
export type { AgentSuggestion } from "./domain/agent-suggestion.js";
export type { Approval, Baseline } from "./domain/baseline.js";
export type { Catalog, Control } from "./domain/catalog.js";
export type { Description, Figure, Passage, Transcript } from "./domain/description.js";
export { ReqfuseError } from "./domain/errors.js";
export type { Evidence } from "./domain/evidence.js";
export type { Requirement, Specification } from "./domain/specification.js";
export type { SpecificationDiff } from "./domain/specification-diff.js";
export type { SystemModel } from "./domain/system-model.js";
export type { VoteTable } from "./domain/votes.js";
export type { Evaluation } from "./evaluation/evaluation.js";
export type { ExportFormat } from "./export/formats.js";
export { type Fusion, fuse } from "./fusion/fuse.js";
export type { Fit, FusionMethod } from "./fusion/method.js";
export type { MethodName } from "./fusion/methods.js";
export type { Tally } from "./fusion/tally.js";
export type { Weights } from "./fusion/weights.js";
export { createMcpServer, type McpOptions } from "./mcp/create-server.js";
export type { Advice } from "./ranking/advice/advice.js";
export type { CandidateDetail } from "./ranking/detail.js";
export type { QueueFilter } from "./ranking/filter.js";
export type { QueueItem } from "./ranking/queue.js";
export { renderFigures, renderReport } from "./report/report.js";
export type { Decision, DecisionRequest } from "./review/decision.js";
export type { HistoryEntry, HistoryFilter } from "./review/history.js";
export type { Parameter } from "./review/parameters.js";
export type { SystemAccount } from "./review/system-coverage.js";
export { type Doubt, wordingDoubts } from "./text/wording-doubts.js";
export { readVoteTable } from "./vote-tables/read.js";
