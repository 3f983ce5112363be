import { useQuery } from "@tanstack/react-query";
import { runResult } from "../../src/domain/run-result.js";
import { formatCount, plural } from "../../src/domain/wording.js";
import { api, ask } from "../connection/api.js";
import { Button } from "../parts/button.js";
import { useLive } from "../state/live.js";
import { goTo } from "../state/navigation.js";

const TITLES = { failed: "The last run failed.", incomplete: "The last run is incomplete." };

/** Worked out from the project's own calls, so it outlives the server and covers runs from a terminal. */
export function UnfinishedRun({ linked = false }: { linked?: boolean }) {
  const phase = useLive(({ run }) => run?.phase);
  const candidates = useLive(({ queue }) => queue?.rows.length);
  // Not under "project": no decision is worth counting the calls again for.
  const { data } = useQuery({
    queryKey: ["unfinished", phase, candidates],
    queryFn: () => ask(api.unfinished.$get()),
    enabled: candidates !== undefined && phase !== "running",
  });
  if (!data || phase === "running") return null;
  const { done, failed, pending } = data.calls;
  const result = runResult({ done, missing: failed + pending });
  if (result === "finished") return null;
  const [reason] = data.reasons;
  return (
    <div className="notice warn spread" role="status">
      <p>
        <b>{TITLES[result]}</b> {plural(done, "call")} answered, {formatCount(failed)} failed and {formatCount(pending)}{" "}
        not made, so requirements may be missing.{" "}
        {reason
          ? `${reason} Fix that, and start again.`
          : "It was stopped or ran out of budget, or a later decision added work. Start again to continue."}
      </p>
      {linked && (
        <Button needs="owner" onClick={() => goTo("run")}>
          Finish the run
        </Button>
      )}
    </div>
  );
}
