import { memo, useState } from "react";
import { plural } from "../../src/domain/wording.js";
import type { Passage, Sources } from "../../src/server/api.js";
import { Badge } from "../parts/badge.js";
import { Button } from "../parts/button.js";
import { FigureImage } from "../parts/figure.js";
import { anyOf, matching, Spans } from "../parts/text.js";

interface Props {
  description: NonNullable<Sources["description"]>;
  wanted: Passage[];
  cited: boolean;
  search: string;
}

/** The most passages that are pointed out, or that a fold opens at a time. */
const PAGE = 40;

/** The wanted passages in reading order, with the rest folded between them as in a diff. */
export const Excerpts = memo(({ description: { title, passages }, wanted, cited, search }: Props) => {
  const [opened, setOpened] = useState<number[]>(wanted.length === 0 && !search.trim() ? [0] : []);
  const ids = new Set(wanted.slice(0, PAGE).map(({ id }) => id));
  const earlier = cited ? wanted.filter(({ id }) => !passages.some((passage) => passage.id === id)) : [];
  const isShown = (index: number): boolean =>
    ids.has(passages[index]?.id ?? "") || opened.some((start) => index >= start && index < start + PAGE);
  const words = anyOf(search.split(/\s+/).filter(Boolean));
  const oneFile = passages[0]?.file === passages.at(-1)?.file;

  function placeOf({ file, heading, page }: Passage): string {
    const headings = heading.split(" › ").filter((name) => name !== title);
    return [!oneFile && file, page && `p. ${page}`, headings.join(" › ")].filter(Boolean).join(" · ");
  }

  function foldAt(start: number) {
    let end = start;
    while (end < passages.length && !isShown(end)) end++;
    return (
      <Button key={start} className="fold" onClick={() => setOpened([...opened, start])}>
        {plural(end - start, "passage")}
      </Button>
    );
  }

  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be within reach of the keyboard
    <div className="passages" tabIndex={0}>
      {earlier.map(({ id, text }) => (
        <p key={id} className="passage cited">
          <Badge tone="warn">Earlier version</Badge> {text}
        </p>
      ))}
      {passages.map((passage, index) => {
        if (!isShown(index)) return (index === 0 || isShown(index - 1)) && foldAt(index);
        return (
          <div key={passage.id} className={cited && ids.has(passage.id) ? "passage cited" : "passage"}>
            {/* Models know a passage by this number, and their verdicts mention it. */}
            <p className="place spread">
              <span>{placeOf(passage)}</span>
              <span>P{index + 1}</span>
            </p>
            {passage.figure && <FigureImage id={passage.figure.id} name="the figure that this was read from" />}
            <Spans text={passage.text} spans={matching(passage.text, words)} />
          </div>
        );
      })}
    </div>
  );
});
