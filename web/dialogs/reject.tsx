import { type KeyboardEvent, useState } from "react";
import { HALLUCINATIONS, type Hallucination } from "../../src/domain/candidate.js";
import { WordingList } from "../parts/wording-list.js";
import { decideOn, nameOf, type Subject } from "../state/decisions.js";
import { label } from "../wording.js";
import { ConfirmDialog } from "./dialog.js";
import { Field } from "./field.js";

const KINDS = [
  { name: "No particular kind", meaning: "", fields: {} },
  {
    name: "Already covered",
    meaning: "It is valid, but something else covers it",
    fields: { alreadyCovered: true as const },
  },
  ...Object.entries(HALLUCINATIONS).map(([kind, meaning]) => ({
    name: label(kind),
    meaning,
    fields: { hallucination: kind as Hallucination },
  })),
];

/** Every character goes to the reason. The kind is chosen with the arrows or the pointer. */
export function RejectDialog({ subject, reason: typed = "" }: { subject: Subject; reason?: string }) {
  const [reason, setReason] = useState(typed);
  const [chosen, setChosen] = useState(0);

  function onKeyDown(event: KeyboardEvent): void {
    const move = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!move) return;
    event.preventDefault();
    setChosen((chosen + move + KINDS.length) % KINDS.length);
  }

  return (
    <ConfirmDialog
      title={`Reject ${nameOf(subject)}`}
      action="Reject"
      onKeyDown={onKeyDown}
      onConfirm={() =>
        decideOn(subject, { kind: "reject", ...KINDS[chosen]?.fields, reason: reason.trim() || undefined })
      }
    >
      {subject.bulk && <WordingList ids={subject.ids} />}
      <Field label="Reason" value={reason} onChange={setReason} />
      <p className="caption">
        This reason is not exported. To give one that is, retire the requirement on the Requirements page.
      </p>
      <fieldset className="choices">
        <legend>
          Kind <kbd>↑</kbd> <kbd>↓</kbd>
        </legend>
        {KINDS.map(({ name, meaning }, index) => (
          <label key={name}>
            <input type="radio" name="kind" checked={index === chosen} onChange={() => setChosen(index)} />
            <span>
              <b>{name}.</b> <span className="muted">{meaning}</span>
            </span>
          </label>
        ))}
      </fieldset>
    </ConfirmDialog>
  );
}
