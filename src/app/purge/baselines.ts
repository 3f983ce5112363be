import type { StoredBaseline } from "../../domain/baseline.js";
import type { Passage } from "../../domain/description.js";
import { pack, unpack } from "../../specification/frozen.js";
import type { Store } from "../../store/store.js";
import type { Quotations } from "./quotations.js";

interface Erasure {
  isGone(passage: Passage): boolean;
  quotations: Quotations;
  /** What stands in a passage's place. */
  mark: string;
}

/** The baselines that quote purged text, without it. What their requirements ask is never touched. */
export const purgedBaselines = (store: Store, { isGone, quotations, mark }: Erasure): StoredBaseline[] =>
  store.baselines.all().flatMap((baseline) => {
    const frozen = unpack(baseline);
    const purged = {
      ...frozen,
      systemModel: quotations.redactRecord(frozen.systemModel),
      scopeNotes: quotations.redactRecord(frozen.scopeNotes),
      requirements: frozen.requirements.map((requirement) => ({
        ...requirement,
        stale: quotations.redactRecord(requirement.stale),
        conflict: requirement.conflict && {
          ...requirement.conflict,
          text: quotations.redact(requirement.conflict.text),
        },
        passages: requirement.passages.map((passage) => (isGone(passage) ? { ...passage, text: mark } : passage)),
      })),
      controls: frozen.controls.map((control) => ({
        ...control,
        reason: control.reason && quotations.redact(control.reason),
      })),
    };
    return JSON.stringify(purged) === JSON.stringify(frozen) ? [] : { ...baseline, frozen: pack(purged) };
  });
