import { skipToken, useQuery } from "@tanstack/react-query";
import { memo, useState } from "react";
import type { Passage } from "../../src/server/api.js";
import { Badge } from "../parts/badge.js";
import { Button } from "../parts/button.js";
import { matching, Spans } from "../parts/text.js";
import { useDesk } from "../state/desk.js";
import { detailQuery } from "../state/details.js";
import { searchFor } from "../state/filters.js";
import { useLive } from "../state/live.js";
import { counted } from "../wording.js";

const NONE: Passage[] = [];

/** How many passages a fold opens at a time, and how many are shown when nothing is cited. */
const PAGE = 40;

export const DescriptionPane = memo(() => {
  const passages = useLive(({ queue }) => queue?.description?.passages) ?? NONE;
  const selected = useDesk((desk) => desk.selected);
  const query = detailQuery(selected ?? "");
  const cited = useQuery(selected ? query : { ...query, queryFn: skipToken }).data?.passages ?? NONE;
  const [search, setSearch] = useState("");
  const found = searchFor(search);
  const wanted = search.trim() ? passages.filter(({ heading, text }) => found(`${heading} ${text}`)) : cited;
  const ids = wanted.map(({ id }) => id).join(" ");
  return (
    <aside className="description-pane" aria-label="System description">
      <div className="filters">
        <input
          id="find"
          type="search"
          aria-label="Find in the description"
          placeholder="Find in the description   f"
          value={search}
          onChange={({ target }) => setSearch(target.value)}
        />
        <p className="caption">
          {passages.length === 0
            ? "This project has no description."
            : search.trim()
              ? `${counted(wanted.length, "passage")} found`
              : cited.length > 0
                ? `${counted(cited.length, "cited passage")}, in place`
                : "No passage is cited. This is the whole description."}
        </p>
      </div>
      <Excerpts
        key={search + ids}
        passages={passages}
        wanted={wanted.length > 0 ? wanted : NONE}
        search={search.trim()}
      />
    </aside>
  );
});

/** The wanted passages in reading order, with the rest folded between them as in a diff. */
const Excerpts = memo(({ passages, wanted, search }: { passages: Passage[]; wanted: Passage[]; search: string }) => {
  const [opened, setOpened] = useState<number[]>(wanted.length === 0 && !search ? [0] : []);
  const ids = new Set(wanted.slice(0, PAGE).map(({ id }) => id));
  const earlier = wanted.filter(({ id }) => !search && !passages.some((passage) => passage.id === id));
  const isShown = (index: number): boolean =>
    ids.has(passages[index]?.id ?? "") || opened.some((start) => index >= start && index < start + PAGE);
  const words = new RegExp(search.replace(/[^\p{L}\d\s]/gu, ".").replace(/\s+/g, "|") || "(?!)", "gi");

  function foldAt(start: number) {
    let end = start;
    while (end < passages.length && !isShown(end)) end++;
    return (
      <Button key={start} className="fold" onClick={() => setOpened([...opened, start])}>
        ⋯ {counted(end - start, "passage")}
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
        const follows = index > 0 && isShown(index - 1);
        if (!isShown(index)) return (index === 0 || follows) && foldAt(index);
        const place = placeOf(passage);
        return (
          <div key={passage.id}>
            {(!follows || place !== placeOf(passages[index - 1] ?? passage)) && <p className="place">{place}</p>}
            <p className={!search && ids.has(passage.id) ? "passage cited" : "passage"}>
              <Spans text={passage.text} spans={matching(passage.text, words)} />
            </p>
          </div>
        );
      })}
    </div>
  );
});

const placeOf = ({ file, heading, page }: Passage): string =>
  [heading.split(" › ").slice(-2).join(" › "), file, page && `p. ${page}`].filter(Boolean).join(" · ");
