import { diffWords } from "diff";
import type { ReactNode } from "react";

const BLANK = /\[\[[^[\]]+\]\]/;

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

/** The spans of `text` that `other` lacks. */
function differing(text: string, other: string): Span[] {
  const spans: Span[] = [];
  let at = 0;
  for (const { value, added, removed } of diffWords(other, text, { timeout: 20 }) ?? []) {
    if (removed) continue;
    const start = text.indexOf(value.trim(), at);
    if (start < 0) continue;
    at = start + value.trim().length;
    if (added) spans.push({ start, end: at });
  }
  return spans;
}

interface Side {
  heading: ReactNode;
  text: string;
}

/** Two texts, each with what the other lacks highlighted. */
export const SideBySide = ({ left, right }: { left: Side; right: Side }) => (
  <div className="side-by-side">
    <Compared side={left} other={right} />
    <Compared side={right} other={left} />
  </div>
);

const Compared = ({ side: { heading, text }, other }: { side: Side; other: Side }) => (
  <div>
    <p className="caption">{heading}</p>
    <p>
      <Spans text={text} spans={differing(text, other.text)} />
    </p>
  </div>
);
