import type { ComponentType } from "react";
import type { Role } from "../../src/domain/roles.js";
import { formatCount } from "../../src/domain/wording.js";
import { ChangesMarker, ChangesPage } from "../changes/changes-page.js";
import { ImportPage } from "../import/import-page.js";
import { CoveragePage } from "../pages/coverage.js";
import { ExportPage } from "../pages/export.js";
import { HistoryPage } from "../pages/history.js";
import { Badge } from "../parts/badge.js";
import { QueuePage } from "../queue/queue-page.js";
import { RequirementsPage } from "../requirements/requirements-page.js";
import { MappingsMarker } from "../reuse/mappings.js";
import { RunPage } from "../run/run-page.js";
import { useLive } from "../state/live.js";
import { SuggestionsPage, WaitingCount } from "../suggestions/suggestions-page.js";
import { SystemPage } from "../system/system-page.js";

interface PageEntry {
  title: string;
  /** The key that leads to it. It stays the same when pages are added. */
  key?: string;
  View: ComponentType;
  /** Shown beside its title in the navigation. */
  Marker?: ComponentType;
  /** Whether it is offered in a folder that has no project yet. */
  withoutProject?: boolean;
  needs?: Role;
}

const TABLE = {
  queue: { title: "Queue", key: "1", View: QueuePage },
  requirements: { title: "Requirements", key: "9", View: RequirementsPage },
  changes: { title: "Changes", key: "7", View: ChangesPage, Marker: ChangesMarker },
  system: { title: "System", key: "6", View: SystemPage, withoutProject: true },
  coverage: { title: "Coverage", key: "2", View: CoveragePage, Marker: MappingsMarker },
  suggestions: { title: "Suggestions", key: "8", View: SuggestionsPage, Marker: WaitingCount },
  history: { title: "History", key: "3", View: HistoryPage },
  run: { title: "Run", key: "4", View: RunPage, Marker: RunProgress, withoutProject: true },
  import: { title: "Import", View: ImportPage, withoutProject: true, needs: "reviewer" as const },
  export: { title: "Export", key: "5", View: ExportPage },
};

export type Page = keyof typeof TABLE;

/** The navigation, the addresses and the keys that lead to pages all come from this table. */
export const PAGES: Record<Page, PageEntry> = TABLE;

export const PAGE_NAMES = Object.keys(PAGES) as Page[];

function RunProgress() {
  const progress = useLive(({ run }) => (run?.phase === "running" ? run.progress : null));
  return progress && <Badge tone="info">{`${formatCount(progress.done)}/${formatCount(progress.total)}`}</Badge>;
}
