import type { Parameters } from "../../domain/blanks.js";
import type { Control } from "../../domain/catalog.js";
import { chunksBySize } from "../../domain/collections.js";
import { type Tag, tagged } from "../../domain/prompt-text.js";
import { roughTokens } from "../../domain/question.js";
import type { SystemModel } from "../../domain/system-model.js";
import { clip, joined, oneLine } from "../../text/plain-text.js";
import { renderParameters } from "../chains/instructions.js";
import { fitting } from "../room.js";

/** What every run from a viewpoint is told, beside the description. */
export interface Material {
  system: SystemModel;
  requirements: string[];
  rejections: { text: string; reason: string }[];
  parameters: Parameters;
  /** A line for each requirement that meets a part of a control that is asked about. */
  partlyMet?: string[];
}

/** A block of lines, one to a text, cut to those nearest the topic if they do not fit. Empty if there are none. */
export function renderList(tag: Tag, texts: string[], tokens: number, topic: string): string {
  const lines = fitting(
    texts.map((text) => `- ${oneLine(text)}`),
    tokens,
    topic,
  );
  return lines.length === 0 ? "" : tagged(tag, lines.join("\n"));
}

const PARTLY_MET = "Each requirement under <partial> meets a part of the control before it. Write only what is left.";

export const renderSettled = (
  { requirements, rejections, parameters, partlyMet = [] }: Material,
  tokens: number,
  topic: string,
): string =>
  joined(
    [
      renderList("settled", requirements, (2 * tokens) / 3, topic),
      renderList(
        "rejected",
        rejections.map(({ text, reason }) => joined([text, reason && `Reason: ${reason}`], " ")),
        tokens / 3,
        topic,
      ),
      renderParameters(parameters).trim(),
      renderList("partial", partlyMet, tokens / 2, topic),
      partlyMet.length > 0 && PARTLY_MET,
    ],
    "\n",
  );

/** A control with its publisher's guidance and assessment objectives, which are dropped first when space is short. */
export function renderInFull({ id, title, text, guidance, objectives = [] }: Control, tokens: number): string {
  const advice = joined(
    [
      objectives.length > 0 && `An assessor checks that:\n- ${objectives.join("\n- ")}`,
      guidance && `Guidance: ${guidance}`,
    ],
    "\n",
  );
  const left = 4 * (tokens - roughTokens(text));
  return tagged("control", joined([title, text, left > 0 && clip(advice, left)], "\n"), id);
}

const SHORT_TEXT = 100;

/** The controls as lists that each fit a call: one with their texts if those are wanted and fit, else their titles. */
export function indexesOf(controls: Control[], tokens: number, withTexts: boolean): string[] {
  const whole = controls.map(({ id, title, text }) => tagged("control", joined([title, text], "\n"), id)).join("\n");
  if (withTexts && roughTokens(whole) <= tokens) return [whole];
  const lineOf = ({ id, title, text }: Control): string => oneLine(`${id}: ${title ?? clip(text, SHORT_TEXT)}`);
  return chunksBySize(controls, (control) => roughTokens(lineOf(control)) + 1, tokens).map((part) =>
    tagged("controls", part.map(lineOf).join("\n")),
  );
}
