import { useMutation, useQuery } from "@tanstack/react-query";
import { formatList } from "../../src/domain/wording.js";
import { api, ask } from "../connection/api.js";
import { Button } from "../parts/button.js";
import { ErrorNotice } from "../parts/states.js";

/** Offers to erase the text of files that have left the description. */
export function RemovedFiles() {
  const removed = useQuery({ queryKey: ["purge"], queryFn: () => ask(api.purge.$get()), refetchOnWindowFocus: false });
  const purging = useMutation({ mutationFn: (files: string[]) => ask(api.purge.$post({ json: { files } })) });
  const { files = [], remains = [] } = purging.data ?? removed.data ?? {};
  if (files.length === 0) return null;
  return (
    <details className="notice">
      <summary>
        {purging.isSuccess ? "Erased the text of" : "The project still holds the text of"} {formatList(files)}
      </summary>
      <div className="stack">
        {remains.map((sentence) => (
          <p key={sentence} className="muted">
            {sentence}
          </p>
        ))}
        {purging.error && <ErrorNotice error={purging.error} />}
        {!purging.isSuccess && (
          <Button className="small" disabled={purging.isPending} onClick={() => purging.mutate(files)}>
            Erase it permanently
          </Button>
        )}
      </div>
    </details>
  );
}
