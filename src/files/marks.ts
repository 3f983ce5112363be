import { codePoint } from "dingbat-to-unicode";

// How formatting that changes the meaning is written as plain text. Every format uses the same marks.

export const tickBox = (ticked: boolean): string => (ticked ? "☒" : "☐");

export const isTickMark = (text: string): boolean => /^[☐☑☒✓✔✗✘]$/.test(text);

/** Puts marks around the words, and leaves the spaces at either end outside them. */
function marked(text: string, mark: (words: string) => string): string {
  const words = text.trim();
  return words ? text.replace(words, () => mark(words)) : text;
}

const grouped = (words: string): string => (/^[-−]?[\p{L}\p{N}]+$|^.$/u.test(words) ? words : `(${words})`);

export const struck = (text: string): string => marked(text, (words) => `~~${words}~~`);

/** Makes one stretch of struck-out text from pieces that were marked one by one. */
export const joinStruck = (text: string): string => text.replace(/(?<!~)~~( ?)~~(?!~)/g, "$1");

/** A phrase is only small print. An ordinal's ending, a trade mark and a bracketed note read the same on the line. */
function offset(sign: string, words: string): string {
  if (/\p{L}{3}/u.test(words) && words.includes(" ")) return ` ${words}`;
  return /^(st|nd|rd|th|[®™©*†‡]|\[.*\])$/.test(words) ? words : sign + grouped(words);
}

export const raised = (text: string): string => marked(text, (words) => offset("^", words));

export const lowered = (text: string): string => marked(text, (words) => offset("_", words));

/** Unicode's own forms of the Wingdings boxes and ticks are so rare that few fonts or models know them. */
const COMMON_FORMS: Record<string, string> = {
  "◻": "☐",
  "🞎": "☐",
  "🞏": "☐",
  "🗹": "☑",
  "🗷": "☒",
  "🗵": "☒",
  "⌧": "☒",
  "⮽": "☒",
  "🗸": "✓",
  "🗶": "✗",
  "🗴": "✗",
};

/** What text in a symbol font looks like: in Wingdings, "þ" is a ticked box. Text in any other font is unchanged. */
export function inFont(text: string, font = ""): string {
  if (!/^(wingdings( [23])?|webdings|symbol)$/i.test(font)) return text;
  return text.replace(/[!-\u00ff\uf020-\uf0ff]/g, (character) => {
    const symbol = codePoint(font, character.charCodeAt(0) & 0xff)?.string ?? character;
    return COMMON_FORMS[symbol] ?? symbol;
  });
}
