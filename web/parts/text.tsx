import type { ReactNode } from "react";
import { BLANK } from "../../src/domain/blanks.js";

interface Span {
  start: number;
  end: number;
}

/** Text with some spans of it set apart. They are in order, and do not overlap. */
export function Spans({ text, spans, className }: { text: string; spans: Span[]; className?: string }) {
  const parts = spans.flatMap(({ start, end }, index): ReactNode[] => [
    text.slice(spans[index - 1]?.end ?? 0, start),
    <mark key={start} className={className}>
      {text.slice(start, end)}
    </mark>,
  ]);
  return [...parts, text.slice(spans.at(-1)?.end ?? 0)];
}

export const matching = (text: string, pattern: RegExp): Span[] =>
  Array.from(text.matchAll(pattern), ({ index, 0: match }) => ({ start: index, end: index + match.length }));

export const anyOf = (phrases: string[]): RegExp =>
  new RegExp(phrases.map((phrase) => phrase.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join("|") || "(?!)", "gi");

/** Its blanks stand out, and so does whatever is `flagged` in it. */
export const Wording = ({ text, flagged = [] }: { text: string; flagged?: string[] }) => (
  <Spans
    text={text}
    spans={matching(text, new RegExp(`${BLANK.source}|(?<!\\w)(?:${anyOf(flagged).source})(?!\\w)`, "gi"))}
    className="doubtful"
  />
);

export const ControlText = ({ text }: { text: string }) => (
  <Spans text={text} spans={matching(text, /\{[^{}]+\}/g)} className="placeholder" />
);
