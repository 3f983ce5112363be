import { POLARITY_WORDS, patternOf } from "./polarity-words.js";
import { contentWords, fold } from "./words.js";

type Kind = keyof typeof POLARITY_WORDS;

/** The words from one turn of meaning to the next. */
export interface Phrase {
  stems: string[];
  /** Under an odd number of negations: "shall not log", "shall deny", but not "shall not deny". */
  negative: boolean;
  /** What opened the phrase, if it does not open its clause. */
  after?: Kind;
  /** Its clause has "only", and so both permits and forbids. */
  only: boolean;
  /** The words at which the meaning turns back, as in "unless it is approved". */
  proviso: string[];
}

const KINDS = Object.keys(POLARITY_WORDS) as Kind[];
const TURN = new RegExp(`${KINDS.map((kind) => `(${patternOf(POLARITY_WORDS[kind])})`).join("|")}|[.;](?= |$)|。`, "g");

type Turn = { kind: Kind | undefined; stems: string[] };

function clausesOf(text: string): Turn[][] {
  const folded = fold(text);
  const clauses: Turn[][] = [[]];
  let kind: Kind | undefined;
  let from = 0;
  const close = (end: number): void =>
    void clauses.at(-1)?.push({ kind, stems: contentWords(folded.slice(from, end)) });
  for (const match of folded.matchAll(TURN)) {
    const found = KINDS.find((_, group) => match[group + 1]) ?? "stop";
    if (found === "idiom") continue;
    close(match.index);
    if (found === "stop") clauses.push([]);
    kind = found === "stop" ? undefined : found;
    from = match.index + match[0].length;
  }
  close(folded.length);
  return clauses;
}

function phrasesOfClause(clause: Turn[]): Phrase[] {
  const reason = clause.findIndex(({ kind }) => kind === "reason");
  const turns = reason < 0 ? clause : clause.slice(0, reason);
  const only = turns.some(({ kind }) => kind === "only");
  const phrases: Phrase[] = [];
  let negative = false;
  turns.forEach(({ kind, stems }, at) => {
    // "Deny and block" is one refusal.
    const repeated = kind === "refuse" && turns[at - 1]?.kind === kind;
    if (!repeated && (kind === "not" || kind === "refuse" || kind === "except")) negative = !negative;
    // A verb that ends its clause, as in "guest accounts shall be disabled", governs what came before it.
    const governed = kind && stems.length === 0 && at === turns.length - 1 ? phrases.pop()?.stems : stems;
    if (governed?.length) phrases.push({ stems: governed, negative, only, proviso: [], ...(kind && { after: kind }) });
  });
  return phrases.map((phrase, at) => {
    const next = phrases[at + 1];
    return next && next.negative !== phrase.negative ? { ...phrase, proviso: next.stems } : phrase;
  });
}

export const phrasesIn = (text: string): Phrase[] => clausesOf(text).flatMap(phrasesOfClause);
