import { type Model, roughTokens } from "../domain/question.js";
import { relevanceTo } from "../text/search.js";
import type { Brief } from "./briefing.js";

/** Every current model can give a reply this long. More work than fits goes in further calls. */
export const LONGEST_REPLY = 8000;

/** The tokens that a call spends on each of its parts, beside the description. */
export interface Room {
  reply: number;
  system: number;
  controls: number;
  /** For each list of requirements that it is shown. */
  list: number;
}

const AMPLE: Room = { reply: LONGEST_REPLY, system: 6000, controls: 12_000, list: 16_000 };
const INSTRUCTION_TOKENS = 1000;

/** What a call would like beside the description, if its data takes these tokens. */
export const reserveFor = (dataTokens: number): number => INSTRUCTION_TOKENS + LONGEST_REPLY + dataTokens;

/** Room is shared out in fixed parts, so a call from a viewpoint asks for more than its data usually takes. */
export const VIEWPOINT_RESERVE = reserveFor(16_000);

export function roomIn({ room }: Pick<Brief, "room">, { replyTokens = Infinity }: Pick<Model, "replyTokens">): Room {
  const free = Math.max(room - INSTRUCTION_TOKENS, room / 2);
  const share = (part: keyof Room, of: number): number => Math.floor(Math.min(AMPLE[part], of * free));
  return {
    reply: Math.min(replyTokens, share("reply", 0.4)),
    system: share("system", 0.15),
    controls: share("controls", 0.2),
    list: share("list", 0.12),
  };
}

/** All the lines if they fit, else those that have most in common with a topic. Their order stays. */
export function fitting(lines: string[], tokens: number, topic: string): string[] {
  if (roughTokens(lines.join("\n")) <= tokens) return lines;
  const relevance = relevanceTo(lines)(topic);
  let left = tokens;
  const kept = new Set(
    lines
      .map((line, at) => ({ line, score: relevance[at] ?? 0 }))
      .sort((a, b) => b.score - a.score)
      .map(({ line }) => line)
      .filter((line) => {
        left -= roughTokens(line) + 1;
        return left >= 0;
      }),
  );
  return lines.filter((line) => kept.has(line));
}
