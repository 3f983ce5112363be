import { plural } from "../../src/domain/wording.js";
import { Button } from "../parts/button.js";
import { insist } from "../state/decisions.js";
import { useLive } from "../state/live.js";
import { showCandidate } from "../state/navigation.js";
import { candidatesOf, dismiss, flush, type Refused, useOutbox } from "../state/outbox.js";
import { label } from "../wording.js";

/** Whatever is not saved stays in view until it is, or until the analyst lets it go. */
export function Alerts() {
  const { waiting, stalled, refused } = useOutbox();
  const problem = useLive((live) => live.problem);
  return (
    <section className="alerts" aria-label="Problems">
      {stalled ? (
        <div className="notice bad spread" role="alert">
          <p>
            <b>{plural(waiting.length, "decision")} not saved.</b> {stalled}
          </p>
          <Button onClick={flush}>Retry</Button>
        </div>
      ) : (
        problem && (
          <p className="notice warn" role="alert">
            {problem}
          </p>
        )
      )}
      {refused.map((refusal) => (
        <RefusedAlert key={refusal.parcel.batch} refusal={refusal} />
      ))}
    </section>
  );
}

function RefusedAlert({ refusal }: { refusal: Refused }) {
  const { parcel, error } = refusal;
  const [request] = parcel.requests;
  const ids = candidatesOf(parcel.requests);
  const named = new Set(error.message.split(/[.,]?(?: |$)/));
  const candidate = ids.find((id) => named.has(id)) ?? ids[0];
  const what = [label(request?.kind ?? ""), ids.length > 1 ? plural(ids.length, "candidate") : candidate];
  const typed = request && "text" in request ? request.text : undefined;
  return (
    <div className="notice bad spread" role="alert">
      <p>
        <b>Not saved: {what.filter(Boolean).join(" ")}.</b> {error.message}
        {typed && <q>{typed}</q>}
      </p>
      {candidate && <Button onClick={() => showCandidate(candidate)}>Show it</Button>}
      {error.code === "conflict" && request?.kind !== "undo" && (
        <Button onClick={() => insist(refusal)}>Save mine anyway</Button>
      )}
      <Button onClick={() => dismiss(refusal)}>Discard mine</Button>
    </div>
  );
}
