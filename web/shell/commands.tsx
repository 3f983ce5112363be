import type { CandidateDetail, Row } from "../../src/server/api.js";
import { FetchingDialog } from "../dialogs/fetching.js";
import { askForBlanks, askForEdit, askForNote, askForPlanning, askForRequirement } from "../dialogs/forms.js";
import { pickOriginal, pickPartner, pickStatement } from "../dialogs/pickers.js";
import { RejectDialog } from "../dialogs/reject.js";
import {
  type CandidateDecision,
  decideEach,
  decideOn,
  markedSubject,
  type Subject,
  selectedSubject,
  undo,
} from "../state/decisions.js";
import { detailQuery } from "../state/details.js";
import { isUnread } from "../state/filters.js";
import { queries } from "../state/live.js";
import { openDialog } from "../state/navigation.js";
import { filter, mark, rowIn, selectedRow, step, useQueueView } from "../state/queue-view.js";

export interface Command {
  /** As `KeyboardEvent.key` gives them. The first is the one shown. */
  keys: string[];
  does: string;
  /** Those that can act on several candidates do so on the marked ones, unless they are given a subject. */
  run(subject?: Subject): void;
  /** It may be held down. No decision may. */
  repeats?: true;
  /** It works on every page, not only the queue. */
  anywhere?: true;
}

/** Runs on the marked candidates or the selected one, but for those that `skip` says are so already. */
function onMarked(act: (subject: Subject) => void, skip?: (row: Row) => boolean) {
  return (subject = markedSubject()): void => {
    const { rows } = useQueueView.getState();
    const ids = subject.ids.filter((id) => {
      const row = rowIn(rows, id);
      return row && !skip?.(row);
    });
    if (ids.length > 0) act({ ...subject, ids });
  };
}

const ruling = (made: CandidateDecision, skip: (row: Row) => boolean) =>
  onMarked((subject) => decideOn(subject, made), skip);

const onSelected = (act: (row: Row, subject: Subject) => void) => (): void => {
  const row = selectedRow();
  if (row) act(row, selectedSubject());
};

/** At once if the detail is here, so that the next key press already goes to the dialog. */
const withDetail = (act: (detail: CandidateDetail, subject: Subject, row: Row) => void) =>
  onSelected((row, subject) => {
    const known = queries.getQueryData(detailQuery(row.id).queryKey);
    if (known) act(known, subject, row);
    else openDialog(<FetchingDialog id={row.id} onArrival={(detail) => act(detail, subject, row)} />);
  });

/** Each as a duplicate of the requirement that it is shown beside. If one has none, the analyst picks. */
function dismissDuplicates(subject: Subject): void {
  const row = selectedRow();
  const { rows } = useQueueView.getState();
  const besideOf = (id: string): string => {
    const own = rowIn(rows, id);
    return (own && isUnread(own) && own.related) || "";
  };
  if (subject.ids.every(besideOf)) decideEach(subject, (id) => [{ kind: "duplicate-of", other: besideOf(id) }]);
  else if (row) pickOriginal(row, subject);
}

function markSelected({ id }: Row): void {
  mark([id], !useQueueView.getState().marked.has(id));
  step(1);
}

function markAll(): void {
  const { shown, filters } = useQueueView.getState();
  // Accepted rows stand among those to read only for comparison.
  const rows = shown.map(({ row }) => row).filter((row) => filters.show !== "unread" || isUnread(row));
  mark(
    rows.map(({ id }) => id),
    true,
  );
}

export const DECIDING = {
  accept: { keys: ["a"], does: "Accept", run: ruling({ kind: "accept" }, ({ status }) => status === "accepted") },
  edit: {
    keys: ["e"],
    does: "Edit and accept",
    run: withDetail((detail, subject, row) => askForEdit(row, detail, subject)),
  },
  reject: {
    keys: ["r"],
    does: "Reject, with a reason",
    run: onMarked((subject) => openDialog(<RejectDialog subject={subject} />)),
  },
  defer: { keys: ["s"], does: "Defer: set it aside for later", run: ruling({ kind: "defer" }, () => false) },
  duplicate: { keys: ["d"], does: "Duplicate of the one beside it", run: onMarked(dismissDuplicates) },
  duplicateOf: {
    keys: ["D"],
    does: "Duplicate of another",
    run: onSelected((row) => pickOriginal(row, markedSubject())),
  },
  reopen: { keys: ["o"], does: "Reopen", run: ruling({ kind: "reopen" }, ({ status }) => status === "open") },
  confirm: {
    keys: ["c"],
    does: "Confirm a stale requirement",
    run: ruling({ kind: "confirm" }, ({ stale }) => !stale),
  },
  undo: { keys: ["u"], does: "Undo, to any depth", run: undo, anywhere: true },
} satisfies Record<string, Command>;

export const SHAPING = {
  merge: { keys: ["m"], does: "Merge with another", run: onSelected(pickPartner) },
  lead: {
    keys: ["l"],
    does: "Choose the lead statement",
    run: withDetail((detail, subject) => pickStatement(detail, subject, "lead")),
  },
  split: {
    keys: ["S"],
    does: "Split a statement off",
    run: withDetail((detail, subject) => pickStatement(detail, subject, "split")),
  },
  blanks: {
    keys: ["b"],
    does: "Fill its blanks or correct them, everywhere",
    run: withDetail(askForBlanks),
  },
  plan: {
    keys: ["p"],
    does: "Set priority, owner and status",
    run: onMarked((subject) => askForPlanning(selectedRow(), subject)),
  },
  note: { keys: ["n"], does: "Add a note", run: onMarked(askForNote) },
  write: {
    keys: ["w"],
    does: "Write a requirement of your own",
    run: () => askForRequirement(selectedRow()?.control),
    anywhere: true,
  },
} satisfies Record<string, Command>;

export const MOVING = {
  next: { keys: ["j", "ArrowRight"], does: "Next", run: () => step(1), repeats: true },
  previous: { keys: ["k", "ArrowLeft"], does: "Previous", run: () => step(-1), repeats: true },
  search: { keys: ["/"], does: "Search the queue", run: () => document.getElementById("search")?.focus() },
  find: { keys: ["f"], does: "Find in the description", run: () => document.getElementById("find")?.focus() },
  view: {
    keys: ["v"],
    does: "By rank, or by control",
    run: () => filter({ grouped: !useQueueView.getState().filters.grouped }),
  },
  mark: { keys: ["x"], does: "Mark for a bulk action", run: onSelected(markSelected), repeats: true },
  markAll: { keys: ["X"], does: "Mark all in the list", run: markAll },
  unmark: { keys: ["Escape"], does: "Clear the marks", run: () => useQueueView.setState({ marked: new Map() }) },
} satisfies Record<string, Command>;
