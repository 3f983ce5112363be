import { useVirtualizer } from "@tanstack/react-virtual";
import { memo, useCallback, useLayoutEffect, useRef } from "react";
import { SECTIONS } from "../../src/domain/sections.js";
import { formatCount, plural } from "../../src/domain/wording.js";
import type { Row } from "../../src/server/api.js";
import { Badge, SeverityBadge, StatusBadges } from "../parts/badge.js";
import { Button } from "../parts/button.js";
import type { ListEntry } from "../state/layout.js";
import { filter, mark, select, useQueueView } from "../state/queue-view.js";
import { label } from "../wording.js";

const HEIGHTS: Record<ListEntry["kind"], number> = { row: 74, section: 32, control: 32, fold: 32 };

/** Draws only the visible lines, so that its cost does not grow with the queue. */
export function QueueList() {
  const lines = useQueueView((view) => view.lines);
  const cursor = useQueueView((view) => view.cursor);
  const marked = useQueueView((view) => view.marked);
  const scroller = useRef<HTMLDivElement>(null);
  const list = useVirtualizer({
    count: lines.length,
    getScrollElement: () => scroller.current,
    estimateSize: (index) => HEIGHTS[lines[index]?.kind ?? "row"],
    // A new function is what makes the list measure its lines again.
    getItemKey: useCallback((index: number) => `${lines[index]?.kind} ${index}`, [lines]),
    overscan: 4,
    scrollPaddingStart: HEIGHTS.row,
    scrollPaddingEnd: HEIGHTS.row * 2,
  });

  useLayoutEffect(() => {
    if (cursor >= 0) list.scrollToIndex(cursor);
  }, [list, cursor]);

  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be within reach of the keyboard
    <div className="list" ref={scroller} tabIndex={0}>
      {lines.length === 0 && <p className="caption nothing">Nothing here</p>}
      <ul style={{ height: list.getTotalSize() }}>
        {list.getVirtualItems().map(({ index, key, start, size }) => {
          const line = lines[index] as ListEntry;
          return (
            <li key={key} style={{ top: start, height: size }}>
              {line.kind === "row" ? (
                <QueueRow row={line.row} selected={index === cursor} marked={marked.has(line.row.id)} />
              ) : (
                <Divider line={line} />
              )}
            </li>
          );
        })}
      </ul>
    </div>
  );
}

const QueueRow = memo(({ row, selected, marked }: { row: Row; selected: boolean; marked: boolean }) => {
  const { id, title, text, support, flags, status, priority } = row;
  return (
    <div className={`row ${status}`} aria-current={selected || undefined}>
      <input
        type="checkbox"
        tabIndex={-1}
        aria-label={`Mark ${id}`}
        checked={marked}
        onChange={({ target }) => mark([id], target.checked)}
      />
      <button type="button" tabIndex={-1} onClick={() => select(id)}>
        <span className="meta">
          <span className="id">{id}</span>
          <StatusBadges row={row} />
          {flags.length > 0 && <Badge tone="warn">Flagged</Badge>}
          {row.isNew && status === "open" && <Badge tone="info">New</Badge>}
          {priority ? <Badge>{label(priority)}</Badge> : <SeverityBadge level={row.severity} />}
          {row.origin !== "analyst" && support.cast > 0 && (
            <span className="support">
              {support.yes}/{support.cast}
              <span className="bar" aria-hidden>
                <i style={{ width: `${(100 * support.yes) / (support.cast || 1)}%` }} />
              </span>
            </span>
          )}
        </span>
        {title && <span className="title cut">{title}</span>}
        <span className={title ? "muted cut" : "clamped"}>{text}</span>
      </button>
    </div>
  );
});

function Divider({ line }: { line: Exclude<ListEntry, { kind: "row" }> }) {
  if (line.kind === "section") return <p className="divider">{SECTIONS[line.section]}</p>;
  if (line.kind === "control") {
    const { id, title, text } = line.control;
    return (
      <p className="divider" title={text}>
        <b>{id}</b>
        <span className="cut">{title ?? text}</span>
        {line.accepted > 0 && <Badge tone="good">{formatCount(line.accepted)} accepted</Badge>}
      </p>
    );
  }
  const { control, count } = line;
  const unfold = (): void =>
    filter(
      control !== undefined
        ? { unfolded: [...useQueueView.getState().filters.unfolded, control] }
        : { depth: { by: "none", value: 0 } },
    );
  return (
    <Button className="fold" onClick={unfold}>
      Show {plural(count, "more candidate")}
    </Button>
  );
}
