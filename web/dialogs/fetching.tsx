import { useQuery } from "@tanstack/react-query";
import { useEffect } from "react";
import type { CandidateDetail } from "../../src/server/api.js";
import { Loaded } from "../parts/states.js";
import { detailQuery } from "../state/details.js";
import { closeDialog } from "../state/navigation.js";
import { Cancel, Dialog } from "./dialog.js";

/** Stands in for a dialog whose candidate has not arrived, so that what is typed meanwhile is not taken for commands. */
export function FetchingDialog({ id, onArrival }: { id: string; onArrival(detail: CandidateDetail): void }) {
  const query = useQuery(detailQuery(id));
  const detail = query.data;
  useEffect(() => {
    if (!detail) return;
    closeDialog();
    onArrival(detail);
  }, [detail, onArrival]);
  return (
    <Dialog title={id}>
      {/* It takes the focus, or a typed space would press Cancel. */}
      <div tabIndex={-1}>
        <Loaded query={query}>{() => null}</Loaded>
      </div>
      <div className="buttons">
        <Cancel />
      </div>
    </Dialog>
  );
}
