/** A run of this many words is a quotation. So is a shorter line that is quoted whole, unless it is tiny. */
export const QUOTED_WORDS = 6;
const SHORTEST_LINE = 12;

/** Their values, such as "not-applicable", are the program's own, even if a document has a line with the same words. */
const CODED_FIELDS = ["kind", "outcome"];

const WORD = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|[\p{L}\p{N}]+/gu;

const wordsOf = (text: string): string[] => text.match(WORD)?.map((word) => word.toLowerCase()) ?? [];

function phrasesOf(text: string): string[][] {
  const words = wordsOf(text);
  const runs = words.slice(QUOTED_WORDS - 1).map((_, start) => words.slice(start, start + QUOTED_WORDS));
  const lines = text.split("\n").map(wordsOf);
  return [...runs, ...lines.filter((line) => line.length < QUOTED_WORDS && line.join("").length >= SHORTEST_LINE)];
}

/** Finds and blanks out word-for-word quotations of some texts. */
export class Quotations {
  readonly #phrases = new Set<string>();
  /** Each phrase's first word, with the words that follow it. Most places in a text are ruled out by these two. */
  readonly #openings = new Map<string | undefined, Set<string | undefined>>();

  /** Words that also occur in the `kept` texts do not count as a quotation. */
  constructor(texts: string[], kept: string[]) {
    for (const text of texts) {
      for (const phrase of phrasesOf(text)) {
        const [first, second] = phrase;
        this.#phrases.add(phrase.join(" "));
        this.#openings.set(first, (this.#openings.get(first) ?? new Set<string | undefined>()).add(second));
      }
    }
    for (const text of kept) for (const phrase of phrasesOf(text)) this.#phrases.delete(phrase.join(" "));
  }

  /** The text with each quoted word replaced by an ellipsis. */
  redact(text: string): string {
    const words = wordsOf(text);
    const quoted = new Set<number>();
    for (const [start, word] of words.entries()) {
      const seconds = this.#openings.get(word);
      if (!seconds) continue;
      const last = Math.min(words.length, start + (seconds.has(words[start + 1]) ? QUOTED_WORDS : 1));
      for (let end = start + 1, phrase = word; end <= last; phrase += ` ${words[end++]}`) {
        if (this.#phrases.has(phrase)) for (let at = start; at < end; at++) quoted.add(at);
      }
    }
    let index = 0;
    return quoted.size === 0 ? text : text.replace(WORD, (word) => (quoted.has(index++) ? "…" : word));
  }

  /** Takes JSON a string at a time, so that its escapes hide no word, and it stays valid. */
  redactReply(text: string): string {
    const inStrings = text.replace(/"(?:[^"\\\p{Cc}]|\\["\\/bfnrt]|\\u[\da-fA-F]{4})*"/gu, (literal) => {
      const value: string = JSON.parse(literal);
      const redacted = this.redact(value);
      return redacted === value ? literal : JSON.stringify(redacted);
    });
    return this.redact(inStrings);
  }

  /** A copy of a record with its free text redacted. */
  redactRecord<Value>(record: Value): Value {
    return JSON.parse(JSON.stringify(record), (field, value) =>
      typeof value === "string" && !CODED_FIELDS.includes(field) ? this.redact(value) : value,
    );
  }

  /** Whether any of a record's strings holds one. */
  areIn(record: object): boolean {
    // A candidate's decisions each repeat its wording.
    const texts = new Set<string>();
    JSON.stringify(record, (_, value) => {
      if (typeof value === "string") texts.add(value);
      return value;
    });
    return [...texts].some((text) => this.redact(text) !== text);
  }
}
