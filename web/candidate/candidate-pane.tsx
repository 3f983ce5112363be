import { useQuery } from "@tanstack/react-query";
import { useEffect } from "react";
import type { CandidateDetail, Row } from "../../src/server/api.js";
import type { RequestError } from "../connection/api.js";
import { Badge, StatusBadges } from "../parts/badge.js";
import { Loaded, Loading } from "../parts/states.js";
import { Wording } from "../parts/text.js";
import { CommandButton } from "../queue/action-bar.js";
import { SHAPING } from "../shell/commands.js";
import { detailQuery } from "../state/details.js";
import { useLive } from "../state/live.js";
import { isUndo, unsettled, useOutbox } from "../state/outbox.js";
import { followInto, rowIn, select, useQueueView } from "../state/queue-view.js";
import { label } from "../wording.js";
import { ControlCard } from "./control-card.js";
import { Evidence } from "./evidence.js";
import { Notices } from "./notices.js";
import { AcceptedHere, Record } from "./record.js";
import { Statements } from "./statements.js";

/** The wording comes from the queue, so it is on screen at once. The detail is usually fetched ahead. */
export function CandidatePane({ id }: { id: string }) {
  const row = useQueueView(({ rows }) => rowIn(rows, id));
  const own = useLive(({ queue }) => queue?.controls.find((control) => control.id === row?.control));
  const query = useQuery(detailQuery(id));
  const detail = query.data?.id === id ? query.data : undefined;

  // If it has been merged away, the server answers with the candidate that took it in.
  const lost = (query.error as RequestError | null)?.code === "not-found";
  const heir = detail ? undefined : query.data?.id;
  // An undo that is on its way may yet bring it back.
  const undoing = useOutbox(() => unsettled().some(isUndo));
  useEffect(() => {
    if (row || undoing) return;
    if (heir) followInto(heir);
    else if (lost) select(useQueueView.getState().shown[0]?.row.id);
  }, [heir, lost, row, undoing]);

  if (!row) return <Loading />;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be within reach of the keyboard
    <article className="candidate" aria-label={id} aria-busy={!detail} tabIndex={0} ref={takeIdleFocus}>
      {own && <ControlCard control={own} others={detail?.controls.slice(1) ?? []} />}
      <Heading row={row} detail={detail} />
      <Notices row={row} detail={detail} />
      <Loaded query={query}>
        {(loaded) => (
          <>
            <Evidence row={row} detail={loaded} />
            <AcceptedHere row={row} />
            <Statements detail={loaded} />
            <Record detail={loaded} />
          </>
        )}
      </Loaded>
    </article>
  );
}

/** So that the arrows scroll it and a screen reader names it. A field or button that is in use keeps the focus. */
function takeIdleFocus(article: HTMLElement | null): void {
  if (document.activeElement?.matches("body, nav a, .row *")) article?.focus({ preventScroll: true });
}

function Heading({ row, detail }: { row: Row; detail: CandidateDetail | undefined }) {
  const { id, title, text, priority, owner, implementation } = row;
  return (
    <section className="heading">
      <div className="meta">
        <h2>
          <span className="id">{id}</span> {title}
        </h2>
        <StatusBadges row={row} />
      </div>
      <p className="wording">
        <Wording text={text} flagged={row.flags.map((flag) => flag.detail)} />
      </p>
      {detail?.verification && (
        <p className="muted">
          <b>Verify:</b> <Wording text={detail.verification} />
        </p>
      )}
      <div className="tools">
        {priority && <Badge tone="info">{label(priority)} priority</Badge>}
        {owner && <Badge tone="info">{owner}</Badge>}
        {implementation && <Badge tone="info">{label(implementation)}</Badge>}
        {(text.includes("[[") || Object.keys(detail?.filled ?? {}).length > 0) && (
          <CommandButton command={SHAPING.blanks} className="small">
            Fill blanks
          </CommandButton>
        )}
        <CommandButton command={SHAPING.plan} className="quiet small">
          Plan
        </CommandButton>
        <CommandButton command={SHAPING.note} className="quiet small">
          Note
        </CommandButton>
        <CommandButton command={SHAPING.merge} className="quiet small">
          Merge
        </CommandButton>
        <CommandButton command={SHAPING.write} className="quiet small">
          Write your own
        </CommandButton>
      </div>
    </section>
  );
}
