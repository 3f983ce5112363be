import { NO_CONTROL } from "../../src/domain/candidate.js";
import type { Control, Row, Section } from "../../src/server/api.js";
import { beyondDepth, type Reach, reachOf } from "./depth.js";
import { type Filters, isInScope, matcherOf } from "./filters.js";

interface RowEntry {
  kind: "row";
  row: Row;
  section: Section;
}

export type ListEntry =
  | RowEntry
  | { kind: "section"; section: Section }
  | { kind: "control"; control: Control; accepted: number }
  | { kind: "fold"; count: number; control?: string };

export interface Layout {
  lines: ListEntry[];
  /** The line of the selected row, or -1. */
  cursor: number;
  /** The lines that are rows. */
  shown: RowEntry[];
  folded: number;
  /** Within the chosen control, element, threat and severity. Null while a search or a filter looks past the depth. */
  reach: Reach | null;
}

export interface Arrangement {
  filters: Filters;
  /** Shown whatever the filters say. */
  selected: string | undefined;
  /** The rows from the top down to the selected one, as they were shown. Re-ranking reorders only those below. */
  held: Map<string, Section>;
}

interface Material {
  /** Best first. */
  rows: Row[];
  rowNamed(id: string): Row | undefined;
  scoreOf(row: Row): number;
  controls: Control[];
  sections: Section[];
}

export function layOut(material: Material, { filters, selected, held }: Arrangement): Layout {
  const sectionOf = (row: Row): Section => held.get(row.id) ?? row.section;
  const first = [...held.keys()].flatMap((id) => material.rowNamed(id) ?? []);
  const sections = Map.groupBy([...first, ...material.rows.filter(({ id }) => !held.has(id))], sectionOf);
  const ordered = ([] as Row[]).concat(...material.sections.map((section) => sections.get(section) ?? []));

  const beyond = beyondDepth(ordered, filters.depth, material.scoreOf);
  const folds = filters.show === "unread" && !filters.search && !filters.sample;
  const unfolded = new Set(filters.unfolded);
  const matches = matcherOf(filters);
  const shown: RowEntry[] = [];
  const folded: Row[] = [];
  for (const row of ordered) {
    if (row.id !== selected && !matches(row)) continue;
    if (row.id !== selected && folds && beyond.has(row) && !unfolded.has(row.control)) folded.push(row);
    else shown.push({ kind: "row", row, section: sectionOf(row) });
  }

  const lines = filters.grouped ? byControl(shown, folded, material.controls) : byRank(shown, folded);
  return {
    lines,
    cursor: lines.findIndex((line) => line.kind === "row" && line.row.id === selected),
    shown: filters.grouped ? lines.filter((line) => line.kind === "row") : shown,
    folded: folded.length,
    reach: folds
      ? reachOf(
          ordered.filter((row) => isInScope(filters, row)),
          new Set(folded),
        )
      : null,
  };
}

function byRank(shown: RowEntry[], folded: Row[]): ListEntry[] {
  const lines: ListEntry[] = [];
  let section: Section = "main";
  for (const line of shown) {
    if (line.section !== section) lines.push({ kind: "section", section: line.section });
    section = line.section;
    lines.push(line);
  }
  if (folded.length > 0) lines.push({ kind: "fold", count: folded.length });
  return lines;
}

const UNFILED: Control = { id: NO_CONTROL, text: "Matches none of the controls" };

/** What is accepted comes first under each control, as that is what the rest must add to. */
function byControl(shown: RowEntry[], folded: Row[], controls: Control[]): ListEntry[] {
  const shownUnder = Map.groupBy(shown, ({ row }) => row.control);
  const foldedUnder = Map.groupBy(folded, ({ control }) => control);
  return [...controls, UNFILED].flatMap((control): ListEntry[] => {
    const own = shownUnder.get(control.id) ?? [];
    const count = foldedUnder.get(control.id)?.length ?? 0;
    if (own.length + count === 0) return [];
    const accepted = own.filter(({ row }) => row.status === "accepted");
    return [
      { kind: "control", control, accepted: accepted.length },
      ...accepted,
      ...own.filter(({ row }) => row.status !== "accepted"),
      ...(count > 0 ? [{ kind: "fold" as const, count, control: control.id }] : []),
    ];
  });
}
