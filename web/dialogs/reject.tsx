import { type KeyboardEvent, useEffect, useRef } from "react";
import { HALLUCINATIONS, type Hallucination } from "../../src/domain/candidate.js";
import { plural } from "../../src/domain/wording.js";
import { Button } from "../parts/button.js";
import { decideOn, type Subject } from "../state/decisions.js";
import { detailQuery } from "../state/details.js";
import { queries } from "../state/live.js";
import { closeDialog } from "../state/navigation.js";
import { label } from "../wording.js";
import { Cancel, Dialog } from "./dialog.js";
import { nameOf } from "./forms.js";

/** A digit picks a kind. Any other character starts a reason in the analyst's own words, in which digits are digits. */
export function RejectDialog({ subject }: { subject: Subject }) {
  const kinds = Object.entries(HALLUCINATIONS) as [Hallucination, string][];
  const form = useRef<HTMLFormElement>(null);
  const input = useRef<HTMLInputElement>(null);
  const detail = subject.bulk ? undefined : queries.getQueryData(detailQuery(nameOf(subject)).queryKey);
  const variants = detail?.status === "accepted" ? 0 : (detail?.members.filter(({ covered }) => !covered).length ?? 0);
  useEffect(() => form.current?.focus(), []);

  function reject(hallucination?: Hallucination): void {
    closeDialog();
    decideOn(subject, { kind: "reject", hallucination, reason: input.current?.value.trim() || undefined });
  }

  function onKeyDown(event: KeyboardEvent): void {
    const { key, target, ctrlKey, metaKey } = event;
    if (target === input.current || ctrlKey || metaKey) return;
    const [kind] = kinds[Number(key) - 1] ?? [];
    if (kind || (key === "Enter" && target === form.current)) {
      event.preventDefault();
      reject(kind);
    } else if (/^\S$/u.test(key)) input.current?.focus();
  }

  return (
    <Dialog title={`Reject ${nameOf(subject)}`} onKeyDown={onKeyDown}>
      <form
        ref={form}
        tabIndex={-1}
        onSubmit={(event) => {
          event.preventDefault();
          reject();
        }}
      >
        {variants > 0 && (
          <p className="muted">
            This also rejects {plural(variants, "variant")} in it. To keep one, cancel and split it off.
          </p>
        )}
        <div className="choices">
          {kinds.map(([kind, meaning], index) => (
            <Button key={kind} className="choice" onClick={() => reject(kind)}>
              <kbd>{index + 1}</kbd>
              <span>
                <b>{label(kind)}</b>
                <span className="muted">{meaning}</span>
              </span>
            </Button>
          ))}
        </div>
        <label className="field">
          <span>Or type a reason of your own</span>
          <input ref={input} autoComplete="off" />
        </label>
        <div className="buttons">
          <Button type="submit" className="primary" shortcut="Enter">
            Reject
          </Button>
          <Cancel />
        </div>
      </form>
    </Dialog>
  );
}
