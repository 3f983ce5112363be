import type { Role } from "../../src/domain/roles.js";
import { isUnread } from "../../src/review/candidate.js";
import type { CandidateDetail, Row } from "../../src/server/api.js";
import { askForEdit } from "../dialogs/editor.js";
import { FetchingDialog } from "../dialogs/fetching.js";
import { askForNote, askForPlanning, askForRequirement } from "../dialogs/forms.js";
import { askForParameters } from "../dialogs/parameters.js";
import { pickOriginal, pickPartner, pickStatement } from "../dialogs/pickers.js";
import { RejectDialog } from "../dialogs/reject.js";
import { askForRisk } from "../requirements/risk-dialog.js";
import { askForPlatform } from "../reuse/traces.js";
import {
  type CandidateDecision,
  decideEach,
  decideOn,
  markedSubject,
  type Subject,
  selectedSubject,
} from "../state/decisions.js";
import { detailQuery } from "../state/details.js";
import { queries } from "../state/live.js";
import { openDialog } from "../state/navigation.js";
import { filter, mark, rowIn, selectedRow, step, useQueueView } from "../state/queue-view.js";
import { redo, undo } from "../state/undo.js";
import type { Chord } from "./keys.js";

export interface Command {
  /** The keys of a command that only moves about or opens a dialog, as `nameOfKey` gives them. The first is the one shown. */
  keys?: string[];
  /** The only key that a command may have if it decides at once. */
  chord?: Chord;
  does: string;
  /** Those that can act on several candidates do so on the marked ones, unless they are given a subject. */
  run(subject?: Subject): void;
  /** It may be held down. No decision may. */
  repeats?: true;
  /** It works on every page, not only the queue. */
  anywhere?: true;
  /** Default: a reviewer if it decides or opens a decision's dialog, and otherwise a viewer. */
  needs?: Role;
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

const deciding = (made: CandidateDecision, skip: (row: Row) => boolean) =>
  onMarked((subject) => decideOn(subject, made), skip);

const onSelected = (act: (row: Row, subject: Subject) => void) => (): void => {
  const row = selectedRow();
  if (row) act(row, selectedSubject());
};

/** At once if the detail is here and up to date, so that the next key press already goes to the dialog. */
const withDetail = (act: (detail: CandidateDetail, subject: Subject) => void) =>
  onSelected((row, subject) => {
    const known = queries.getQueryData(detailQuery(row.id).queryKey);
    if (known?.text === row.text) act(known, subject);
    else openDialog(<FetchingDialog id={row.id} onArrival={(detail) => act(detail, subject)} />);
  });

/** Each as a duplicate of the candidate that it is shown beside. If one has none, the analyst picks. */
function dismissDuplicates(subject: Subject): void {
  const { rows } = useQueueView.getState();
  const besideOf = (id: string): string => {
    const own = rowIn(rows, id);
    return (own && isUnread(own) && own.related) || "";
  };
  if (subject.ids.every(besideOf)) decideEach(subject, (id) => [{ kind: "duplicate-of", other: besideOf(id) }]);
  else pickOriginal(subject);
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

/** A command that decides at once has no `keys`, so that no text can run it. */
type DecidingCommand = Command & { keys?: never };

export const DECIDING = {
  accept: {
    chord: "Shift+ArrowRight",
    does: "Accept",
    run: deciding({ kind: "accept" }, ({ status }) => status === "accepted"),
  },
  reject: {
    chord: "Shift+ArrowLeft",
    does: "Reject",
    run: deciding({ kind: "reject" }, ({ status }) => status === "rejected"),
  },
  duplicate: { chord: "Shift+ArrowUp", does: "Dismiss as a duplicate", run: onMarked(dismissDuplicates) },
  defer: { chord: "Shift+ArrowDown", does: "Defer", run: deciding({ kind: "defer" }, () => false) },
  undo: { chord: "Control+z", does: "Undo", run: undo, anywhere: true },
  redo: { chord: "Control+Shift+z", does: "Redo", run: redo, anywhere: true },
  reopen: { does: "Reopen", run: deciding({ kind: "reopen" }, ({ status }) => status === "open") },
  confirm: { does: "Confirm a stale requirement", run: deciding({ kind: "confirm" }, ({ stale }) => !stale) },
} satisfies Record<string, DecidingCommand>;

/** Each of these opens a dialog. */
export const DIALOG_COMMANDS = {
  edit: { keys: ["e"], does: "Edit and accept…", run: withDetail(askForEdit) },
  reject: {
    keys: ["r"],
    does: "Reject with a reason…",
    run: onMarked((subject) => openDialog(<RejectDialog subject={subject} />)),
  },
  duplicateOf: { keys: ["D"], does: "Duplicate of another…", run: onMarked(pickOriginal) },
  merge: { keys: ["m"], does: "Merge with another…", run: onSelected(pickPartner) },
  lead: {
    keys: ["l"],
    does: "Use the wording of another draft…",
    run: withDetail((detail, subject) => pickStatement(detail, subject, "lead")),
  },
  split: {
    keys: ["S"],
    does: "Split a draft off…",
    run: withDetail((detail, subject) => pickStatement(detail, subject, "split")),
  },
  blanks: { keys: ["b"], does: "Blanks and their values…", run: withDetail((detail) => askForParameters(detail)) },
  plan: { keys: ["p"], does: "Priority, owner and status…", run: onMarked(askForPlanning) },
  inherit: { keys: ["i"], does: "Inherited from a platform…", run: onMarked(askForPlatform) },
  note: { keys: ["n"], does: "Note…", run: onMarked(askForNote) },
  risk: {
    does: "Accept the risk…",
    needs: "approver",
    run: onSelected(({ id, requirement, text }) => askForRisk(requirement ?? id, text, { seenText: text })),
  },
  write: {
    keys: ["w"],
    does: "Write a requirement of your own…",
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

const CHANGING: Command[] = [...Object.values(DECIDING), ...Object.values(DIALOG_COMMANDS)];

export const roleFor = (command: Command): Role =>
  command.needs ?? (CHANGING.includes(command) ? "reviewer" : "viewer");
