import { chunksOf } from "../domain/collections.js";
import { type Model, roughTokens } from "../domain/question.js";
import { LONGEST_REPLY } from "../drafting/room.js";

/** A model, with the description as it fits and the tokens left beside it. */
export interface Judge {
  model: Model;
  prefix: string;
  room: number;
}

/** Beyond this, even a model with a long context loses track of entries, or overruns its longest reply. */
const MOST_ENTRIES = 160;
/** Drafts from different viewpoints repeat each other less than those of one prompt, so the reply to each is longer. */
export const DRAFTS_PER_CALL_ACROSS_CONTROLS = 70;
const INSTRUCTION_TOKENS = 900;

/** The room in which one call handles all of these texts. */
export const roomFor = (texts: string[]): number =>
  INSTRUCTION_TOKENS + LONGEST_REPLY + roughTokens(texts.slice(0, MOST_ENTRIES).join("\n"));

export const replyTokens = ({ room }: Judge): number =>
  Math.floor(Math.min(LONGEST_REPLY, Math.max(room - INSTRUCTION_TOKENS, room / 2) / 2));

/** Cuts entries into batches of about equal size, each of which fits one call beside as much again of context. */
export function batchesOf<Entry extends { text: string }>(
  entries: Entry[],
  judge: Judge,
  most = MOST_ENTRIES,
): Entry[][] {
  const tokens = entries.reduce((sum, { text }) => sum + roughTokens(text) + 3, 0);
  const budget = Math.max(judge.room - INSTRUCTION_TOKENS - replyTokens(judge), judge.room / 4);
  const fitsWhole = tokens <= budget && entries.length <= most;
  const count = fitsWhole ? 1 : Math.ceil(Math.max(entries.length / most, (2 * tokens) / budget));
  return chunksOf(entries, Math.ceil(entries.length / count) || 1);
}
