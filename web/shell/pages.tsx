import type { ComponentType } from "react";
import { grouped } from "../../src/domain/wording.js";
import { ChangesMarker, ChangesPage } from "../changes/changes-page.js";
import { ImportPage } from "../import/import-page.js";
import { CoveragePage } from "../pages/coverage.js";
import { ExportPage } from "../pages/export.js";
import { HistoryPage } from "../pages/history.js";
import { Badge } from "../parts/badge.js";
import { QueuePage } from "../queue/queue-page.js";
import { RunPage } from "../run/run-page.js";
import { useLive } from "../state/live.js";
import { SuggestionsPage, WaitingCount } from "../suggestions/suggestions-page.js";
import { SystemPage } from "../system/system-page.js";

interface PageEntry {
  title: string;
  View: ComponentType;
  /** Shown beside its title in the navigation. */
  Marker?: ComponentType;
  /** Whether it is offered in a folder that has no project yet. */
  withoutProject?: boolean;
}

const TABLE = {
  queue: { title: "Queue", View: QueuePage },
  changes: { title: "Changes", View: ChangesPage, Marker: ChangesMarker },
  system: { title: "System", View: SystemPage, withoutProject: true },
  coverage: { title: "Coverage", View: CoveragePage },
  suggestions: { title: "Suggestions", View: SuggestionsPage, Marker: WaitingCount },
  history: { title: "History", View: HistoryPage },
  run: { title: "Run", View: RunPage, Marker: RunProgress, withoutProject: true },
  import: { title: "Import", View: ImportPage, withoutProject: true },
  export: { title: "Export", View: ExportPage },
};

export type Page = keyof typeof TABLE;

/** The navigation, the addresses and the keys that lead to pages all come from this table. */
export const PAGES: Record<Page, PageEntry> = TABLE;

export const PAGE_NAMES = Object.keys(PAGES) as Page[];

function RunProgress() {
  const progress = useLive(({ run }) => (run?.phase === "running" ? run.progress : null));
  return progress && <Badge tone="info">{`${grouped(progress.done)}/${grouped(progress.total)}`}</Badge>;
}
