import { plural } from "../../src/domain/wording.js";
import { Button } from "../parts/button.js";
import { showQueue } from "../state/navigation.js";
import { useQueueView } from "../state/queue-view.js";

/** Points to what a change to the description or the controls has left to look at. */
export function AfterRedraft() {
  const stale = useQueueView(({ changed }) => changed.stale);
  const fresh = useQueueView(({ changed }) => changed.new);
  if (stale + fresh === 0) return null;
  return (
    <div className="notice warn buttons after-redraft">
      {stale > 0 && (
        <Button className="small" onClick={() => showQueue({ show: "stale" })}>
          {plural(stale, "stale requirement")}
        </Button>
      )}
      {fresh > 0 && (
        <Button className="small" onClick={() => showQueue({ show: "new" })}>
          {plural(fresh, "new candidate")}
        </Button>
      )}
    </div>
  );
}
