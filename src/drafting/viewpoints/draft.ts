import { NO_CONTROL } from "../../domain/candidate.js";
import type { Control } from "../../domain/catalog.js";
import { chunksBySize, unique } from "../../domain/collections.js";
import { tagged } from "../../domain/prompt-text.js";
import { type Model, roughTokens } from "../../domain/question.js";
import type { Answer, Statement, Viewpoint } from "../../domain/statement.js";
import { formatList } from "../../domain/wording.js";
import { joined } from "../../text/plain-text.js";
import type { Brief, Briefing } from "../briefing.js";
import { withoutLabels } from "../citations.js";
import { type Room, roomIn, VIEWPOINT_RESERVE } from "../room.js";
import { renderSystem, renderThreatTitles, threatLine } from "../system-model/render.js";
import { indexesOf, type Material, renderInFull, renderList, renderSettled } from "./material.js";
import { askInPages, type Pages } from "./pages.js";
import { limitRule, RULES, SCOPES, TASKS } from "./prompts.js";
import { StatementReader } from "./statements.js";
import type { Scope } from "./workload.js";

export interface ViewpointTask extends Material {
  run: { id: string; viewpoint: Viewpoint; temperature?: number };
  /** Those that this task asks about. */
  controls: Control[];
  scope: Scope;
  /** About how many requirements to write, if not as many as it takes. */
  limit?: number;
  /** For gaps: the candidates so far, and where to look if not everywhere. */
  list?: string[];
  focus?: string;
}

export interface ViewpointDraft {
  /** One for each control and, unless the run goes control by control, one for what fits none. */
  answers: Answer[];
  statements: Omit<Statement, "id">[];
  notes: string[];
}

/** A focused call sees only the candidates nearest its focus. The merger, which sees the rest, catches what it repeats. */
const FOCUSED_LIST_TOKENS = 1500;

/** What a task would like beside the description. */
const reserveOf = ({
  controls,
  list = [],
  requirements,
}: Pick<ViewpointTask, "controls" | "list" | "requirements">): number =>
  VIEWPOINT_RESERVE + 2 * roughTokens([...controls.map(({ text }) => text), ...list, ...requirements].join("\n"));

/** The data of each call that a brief takes: more than one where the controls or the threats do not fit together. */
function callsFor(task: ViewpointTask, room: Room, topic: string): string[] {
  const { run, controls, system, list = [], focus } = task;
  const common = [renderSystem(system, room.system, topic), renderSettled(task, room.list, topic)];
  const titles = renderThreatTitles(system, room.system / 3, topic);
  const data = (...parts: (string | undefined)[]): string => joined([...common, ...parts], "\n");
  if (run.viewpoint === "controls") {
    return chunksBySize(controls, ({ text }) => roughTokens(text), room.controls).map((part) =>
      data(titles, ...part.map((control) => renderInFull(control, room.controls / part.length))),
    );
  }
  // Shown the texts of a checklist, a model works from it, and misses what is particular to the system.
  return indexesOf(controls, room.controls, task.scope !== "open").flatMap((index) => {
    if (run.viewpoint === "system") return data(titles, index);
    if (run.viewpoint === "gaps")
      return data(
        titles,
        index,
        renderList("list", list, Math.min(2 * room.list, focus ? FOCUSED_LIST_TOKENS : Infinity), focus ?? topic),
        focus && tagged("focus", focus),
      );
    const parts = chunksBySize(system.threats.map(threatLine), roughTokens, room.list);
    return parts.map((lines) => data(index, tagged("threats", lines.join("\n"))));
  });
}

/** One run's drafts from its viewpoint. Rejects with a `CallFailure` if some call gets no usable reply. */
export async function draftFromViewpoint(
  task: ViewpointTask,
  briefing: Briefing,
  model: Model,
): Promise<ViewpointDraft> {
  const { run, controls, focus } = task;
  const byControl = run.viewpoint === "controls";
  const topic = controls.map(({ title = "", text }) => `${title} ${text}`).join("\n");
  const instructions = joined(
    [
      `You are a security requirements engineer. ${TASKS[run.viewpoint]}`,
      focus && "Look only at what is named under <focus>.",
      !byControl && SCOPES[task.scope],
      task.limit !== undefined && limitRule(task.limit),
      RULES,
    ],
    "\n\n",
  );

  function ask(brief: Brief): Promise<Pages & { brief: Brief }>[] {
    const room = roomIn(brief, model);
    const call = { run: run.id, temperature: run.temperature, prefix: brief.prefix, instructions, room };
    return callsFor(task, room, byControl ? topic : brief.prefix).map(async (data) => ({
      ...(await askInPages(model, { ...call, data, judged: byControl ? controls.length : 0 })),
      brief,
    }));
  }

  const call = { model, reserve: reserveOf(task) };
  const replies = await (byControl || focus
    ? briefing.fit({ ...call, control: { id: "", text: focus ?? topic } }, (brief) => allOf(ask(brief)))
    : briefing.inParts(call, (briefs) => allOf(briefs.flatMap(ask))));
  return readReplies(task, replies);
}

/**
 * Waits for every call before it reports a failure, so that none is still in flight when the work is abandoned or
 * retried.
 */
async function allOf<Result>(calls: Promise<Result>[]): Promise<Result[]> {
  await Promise.allSettled(calls);
  return Promise.all(calls);
}

function readReplies(
  { run, controls, system, scope }: ViewpointTask,
  replies: (Pages & { brief: Brief })[],
): ViewpointDraft {
  const reader = new StatementReader(controls, system);
  const statements = replies
    .flatMap(({ requirements, brief }) => requirements.map((drafted) => reader.read(drafted, brief)))
    .map((statement) => ({ ...statement, run: run.id }));
  const drafted = new Set(statements.flatMap(({ control, otherControls = [] }) => [control, ...otherControls]));
  const findings = new Map(
    replies.flatMap(({ applicability }) => applicability.map((found) => [reader.control(found.id), found])),
  );
  const byControl = run.viewpoint === "controls";
  const excerpted = (byControl && replies.some(({ brief }) => brief.excerpted)) || undefined;

  const asked = [...controls.map(({ id }) => id), ...(byControl || scope === "only" ? [] : [NO_CONTROL])];
  const answers = asked.map((control): Answer => {
    const found = findings.get(control);
    const outcome = drafted.has(control) ? "drafted" : found?.applies === false ? "not-applicable" : "silent";
    return { run: run.id, control, outcome, reason: found && withoutLabels(found.reason), excerpted };
  });
  const unknown = [...reader.unknownIds];
  const notes = [
    ...replies.flatMap((reply) => reply.notes),
    ...(unknown.length > 0
      ? [`The model named ids that do not exist, and those links were left out: ${formatList(unknown)}.`]
      : []),
  ];
  return { answers, statements, notes: unique(notes) };
}
