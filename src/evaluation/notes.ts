import { unique } from "../domain/collections.js";
import { MISSING } from "../domain/votes.js";
import { entrantsOf, type Study } from "./study.js";

/** Says what the table cannot support, and what would mislead a reader who did not know it. */
export function notesOn(study: Study, { unlabelled, allRead }: { unlabelled: number; allRead?: boolean }): string[] {
  const { table, sample, controls, baseline } = study;
  const missing = table.votes.includes(MISSING);
  const models = unique(table.runs.map(({ model }) => model)).length;
  const notes = [
    unlabelled > 0 &&
      `Unlabelled candidates are left out: ${unlabelled} of ${unlabelled + table.labels.length}. ` +
        (allRead
          ? "Each was read, and found to be a duplicate or already covered."
          : "If they are unread, the rest are a biased sample, because review starts with the best supported candidates."),
    sample.valid === 0 && "No candidate is valid, so recall, AP and AUC are 0 by definition.",
    sample.hallucinated === 0 && "No candidate is hallucinated, so specificity and AUC are 1 by definition.",
    Math.min(sample.valid, sample.hallucinated) < 2 &&
      "The DeLong and Wald intervals need two valid and two hallucinated candidates.",
    baseline.blocks.valid.length === 1 && "Every candidate has the same support, so Uniform ranks at random.",
    table.runs.length === 1 && "With one run there is nothing to fuse, to compare or to drop.",
    table.runs.length > 1 &&
      models === table.runs.length &&
      "Each run counts as a model of its own. If some share a model, say so in a runs file.",
    controls.length < 2 && "The perturbation and leave-one-control-out need candidates of two controls or more.",
    missing &&
      "Some votes are missing. Fusion and agreement allow for that; for a single run, a missing vote counts as not drafted.",
    ...entrantsOf(study).map(({ fit }) => fit.note),
  ];
  return notes.filter((note) => typeof note === "string");
}
