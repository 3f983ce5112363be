import type { Finding } from "../../domain/assessment.js";
import type { Parameters } from "../../domain/blanks.js";
import { chunksBySize, unique } from "../../domain/collections.js";
import { type Passage, placeOf } from "../../domain/description.js";
import { tagged } from "../../domain/prompt-text.js";
import { type Model, retryIfCutOff, roughTokens } from "../../domain/question.js";
import type { SystemModel } from "../../domain/system-model.js";
import { joined, oneLine } from "../../text/plain-text.js";
import type { Brief, Briefing } from "../briefing.js";
import { renderParameters } from "../chains/instructions.js";
import { roomIn, VIEWPOINT_RESERVE } from "../room.js";
import { renderSystem, renderThreatTitles } from "../system-model/render.js";
import { type ChangeReply, changeSchema, INSTRUCTIONS } from "./prompt.js";

/** A passage that was edited, moved, added or removed. */
export interface Edit {
  before?: Passage;
  after?: Passage;
}

export interface Entry {
  candidate: string;
  /** With its blanks. */
  text: string;
  /** A requirement that cites a changed passage, and so needs a verdict whatever it is. */
  marked: boolean;
}

export interface Change {
  edits: Edit[];
  system: SystemModel;
  entries: Entry[];
  parameters: Parameters;
}

export interface ChangeReading {
  summary: string;
  findings: Finding[];
  /** What needs requirements of its own. Empty if nothing does. */
  news: string;
  /** What changes in the system model, with the brief that its citations refer to. */
  system: ChangeReply["system"];
  brief: Brief;
}

function renderEdits(edits: Edit[]): string {
  const side = (label: string, passage?: Passage) =>
    passage && `${label}, in ${placeOf(passage)}: ${oneLine(passage.text)}`;
  const blocks = edits.map(({ before, after }) =>
    joined([side(after ? "Was" : "Removed", before), side(before ? "Now" : "Added", after)], "\n"),
  );
  return blocks.join("\n\n") || "Only the order of the passages has changed.";
}

function findingsIn({ findings }: ChangeReply, entries: Entry[], briefing: Briefing): Finding[] {
  return findings.flatMap(({ entry, action, reason, contradiction, rewording }): Finding[] => {
    const [subject] = entries.slice(entry - 1, entry);
    if (!subject || entry < 1) return [];
    return [
      {
        candidate: subject.candidate,
        text: subject.text,
        action,
        reason: briefing.inWords(reason),
        contradiction: briefing.inWords(contradiction ?? "") || undefined,
        rewording: action === "reword" && rewording?.text.trim() ? rewording : undefined,
      },
    ];
  });
}

/**
 * Asks a model to check every entry against a change: in one call, or in several where they or the findings do not fit.
 */
export function assessChange(
  { edits, system, entries, parameters }: Change,
  briefing: Briefing,
  model: Model,
): Promise<ChangeReading> {
  const change = renderEdits(edits);
  const lineOf = ({ text, marked }: Entry, at: number): string => `${at + 1}.${marked ? "*" : ""} ${oneLine(text)}`;
  const reserve = VIEWPOINT_RESERVE + roughTokens(change) + 2 * roughTokens(entries.map(lineOf).join("\n"));

  return briefing.fit({ model, control: { id: "", text: change }, reserve }, async (brief) => {
    const room = roomIn(brief, model);
    const known = [
      renderSystem(system, room.system, change, { flowIds: true }),
      renderThreatTitles(system, room.system / 3, change),
      renderParameters(parameters).trim(),
    ];

    async function ask(part: Entry[]): Promise<{ reply: ChangeReply; findings: Finding[] }[]> {
      const list = tagged("list", part.map(lineOf).join("\n"));
      try {
        const reply = await model.ask({
          purpose: "assess",
          prefix: brief.prefix,
          prompt: joined([`${INSTRUCTIONS}\n`, ...known, list, tagged("change", change)], "\n"),
          schema: changeSchema(part.length),
          maxOutputTokens: room.reply,
        });
        return [{ reply, findings: findingsIn(reply, part, briefing) }];
      } catch (error) {
        retryIfCutOff(error, { canAskLess: part.length > 1 });
        const half = Math.ceil(part.length / 2);
        return [...(await ask(part.slice(0, half))), ...(await ask(part.slice(half)))];
      }
    }

    const parts = chunksBySize(entries, ({ text }) => roughTokens(text) + 3, 2 * room.list);
    const readings = [];
    for (const part of parts.length > 0 ? parts : [[]]) readings.push(...(await ask(part)));
    const { summary, system: update } = (readings[0] as { reply: ChangeReply }).reply;
    return {
      summary: briefing.inWords(summary),
      findings: readings.flatMap(({ findings }) => findings),
      news: unique(readings.map(({ reply }) => reply.news?.trim() ?? ""))
        .join(" ")
        .trim(),
      system: update,
      brief,
    };
  });
}
