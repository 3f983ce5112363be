import type { ReactNode } from "react";
import { wordDiff } from "../../src/text/word-diff.js";

interface Change {
  before: string;
  after: string;
}

/** One text, with what it has lost struck out and what it has gained marked. With `only`, just that side of it. */
export const Diff = ({ before, after, only }: Change & { only?: keyof Change }) =>
  wordDiff(before, after).map(({ text, change }, index) => {
    if (change === "same") return text;
    if (!only) return change === "added" ? <ins key={index}>{text}</ins> : <del key={index}>{text}</del>;
    return (change === "added") === (only === "after") && <mark key={index}>{text}</mark>;
  });

interface Side {
  heading: ReactNode;
  text: string;
}

/** Two texts, each with what the other lacks highlighted. */
export const SideBySide = ({ left, right }: { left: Side; right: Side }) => (
  <div className="side-by-side">
    {(["before", "after"] as const).map((side) => (
      <div key={side}>
        <p className="caption">{(side === "before" ? left : right).heading}</p>
        <p>
          <Diff before={left.text} after={right.text} only={side} />
        </p>
      </div>
    ))}
  </div>
);
