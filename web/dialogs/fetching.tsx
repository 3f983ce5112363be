import { useQuery } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import type { CandidateDetail } from "../../src/server/api.js";
import { Button } from "../parts/button.js";
import { Loaded } from "../parts/states.js";
import { detailQuery } from "../state/details.js";
import { closeDialog } from "../state/navigation.js";
import { Cancel, Dialog } from "./dialog.js";

/** Stands in for a dialog whose candidate has not arrived, so that what is typed meanwhile is not taken for commands. */
export function FetchingDialog({ id, onArrival }: { id: string; onArrival(detail: CandidateDetail): void }) {
  const query = useQuery(detailQuery(id));
  // Once typing has begun, the real dialog would get only the end of it.
  const [typed, setTyped] = useState(false);
  const detail = typed ? undefined : query.data;
  useEffect(() => {
    if (!detail) return;
    closeDialog();
    onArrival(detail);
  }, [detail, onArrival]);
  return (
    <Dialog title={id} onKeyDown={({ key }) => key.length === 1 && setTyped(true)}>
      <Loaded query={query}>{() => <p>You typed before the candidate had loaded. None of it was kept.</p>}</Loaded>
      <div className="buttons">
        {query.data && (
          <Button className="primary" onClick={() => setTyped(false)}>
            Start again
          </Button>
        )}
        <Cancel />
      </div>
    </Dialog>
  );
}
