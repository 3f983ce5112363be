import { useQuery } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import type { CandidateDetail } from "../../src/server/api.js";
import { Button } from "../parts/button.js";
import { ErrorNotice, Loading } from "../parts/states.js";
import { detailQuery } from "../state/details.js";
import { closeDialog } from "../state/navigation.js";
import { rowIn, useQueueView } from "../state/queue-view.js";
import { Cancel, Dialog } from "./dialog.js";

/** Stands in for a dialog whose candidate has not arrived, so that what is typed meanwhile is not taken for commands. */
export function FetchingDialog({ id, onArrival }: { id: string; onArrival(detail: CandidateDetail): void }) {
  const query = useQuery(detailQuery(id));
  // Once typing has begun, the real dialog would get only the end of it.
  const [typed, setTyped] = useState(false);
  const shown = useQueueView(({ rows }) => rowIn(rows, id)?.text);
  // One that was fetched ahead may have an older wording than the screen.
  const arrived = query.data?.text === shown ? query.data : undefined;
  const detail = typed ? undefined : arrived;
  useEffect(() => {
    if (!detail) return;
    closeDialog();
    onArrival(detail);
  }, [detail, onArrival]);
  return (
    <Dialog title={id} onKeyDown={({ key }) => key.length === 1 && setTyped(true)}>
      {arrived ? <p>What you typed before the candidate loaded was not kept.</p> : !query.error && <Loading />}
      <ErrorNotice error={query.error} retry={() => query.refetch()} />
      <div className="buttons">
        {arrived && (
          <Button className="primary" onClick={() => setTyped(false)}>
            Start again
          </Button>
        )}
        <Cancel />
      </div>
    </Dialog>
  );
}
