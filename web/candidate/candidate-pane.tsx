import { useQuery } from "@tanstack/react-query";
import { useEffect } from "react";
import { revisionOf } from "../connection/revisions.js";
import { Loaded, Loading } from "../parts/states.js";
import { SourceNotice } from "../reuse/source-notice.js";
import { Traces } from "../reuse/traces.js";
import { detailQuery } from "../state/details.js";
import { useLive } from "../state/live.js";
import { useNavigation } from "../state/navigation.js";
import { isUndoOrRedo, pendingBatches, useOutbox } from "../state/outbox.js";
import { followMerge, rowIn, select, useQueueView } from "../state/queue-view.js";
import { ControlCard } from "./control-card.js";
import { Discussion } from "./discussion.js";
import { Drafts } from "./drafts.js";
import { Evidence } from "./evidence.js";
import { Heading } from "./heading.js";
import { Notices } from "./notices.js";
import { AcceptedHere, Record } from "./record.js";
import { Versions } from "./versions.js";

/** The wording comes from the queue, so it is on screen at once. The detail is usually fetched ahead. */
export function CandidatePane({ id }: { id: string }) {
  const row = useQueueView(({ rows }) => rowIn(rows, id));
  const query = useQuery(detailQuery(id));
  const detail = query.data?.id === id ? query.data : undefined;

  // A detail that was fetched ahead can miss the update that outdates it, by being in flight or not yet on screen.
  const revision = useLive(({ queue }) => queue?.revision ?? 0);
  const isSaved = useOutbox(() => pendingBatches().length === 0);
  const [fetchedAt, refetch] = [revisionOf(query.data) ?? revision, query.refetch];
  useEffect(() => {
    if (isSaved && fetchedAt < revision) void refetch({ cancelRefetch: false });
  }, [isSaved, fetchedAt, revision, refetch]);

  // If it has been merged away, the server answers with the candidate that took it in.
  const lost = query.error?.code === "not-found";
  const survivor = detail ? undefined : query.data?.id;
  // An undo that is on its way may yet bring it back.
  const undoing = useOutbox(() => pendingBatches().some(isUndoOrRedo));
  useEffect(() => {
    if (row || undoing) return;
    if (survivor) followMerge(survivor);
    else if (lost) {
      if (useNavigation.getState().linked === id) useNavigation.setState({ brokenLink: id });
      select(useQueueView.getState().shown[0]?.row.id);
    }
  }, [survivor, lost, row, undoing, id]);

  if (!row) return <Loading />;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be within reach of the keyboard
    <article className="candidate" aria-label={id} aria-busy={!detail} tabIndex={0} ref={takeIdleFocus}>
      <ControlCard ids={row.controls} />
      <Heading row={row} detail={detail} />
      <Notices row={row} detail={detail} />
      <Loaded query={query} forDecisions>
        {(loaded) => (
          <>
            <SourceNotice detail={loaded} />
            <Versions detail={loaded} />
            <Traces detail={loaded} />
            <Evidence row={row} detail={loaded} />
            <Discussion row={row} />
            <Drafts detail={loaded} />
            <AcceptedHere row={row} />
            <Record detail={loaded} />
          </>
        )}
      </Loaded>
    </article>
  );
}

/** So that the arrows scroll it and a screen reader names it. A field or button that is in use keeps the focus. */
function takeIdleFocus(article: HTMLElement | null): void {
  if (!article || !document.activeElement?.matches("body, nav a, .row *")) return;
  article.focus({ preventScroll: true });
  // On a phone the whole page scrolls, and the list is below the candidate.
  article.closest("main")?.scrollTo({ top: 0 });
}
