import { z } from "zod";
import { passageFingerprint } from "../documents/changes.js";
import { type Parameters, parameterNamed } from "../domain/blanks.js";
import type { Control } from "../domain/catalog.js";
import { byId, unique } from "../domain/collections.js";
import type { Passage } from "../domain/description.js";
import { ReqfuseError } from "../domain/errors.js";
import { parseInput } from "../domain/parse-input.js";
import type { ControlAccount, Requirement, Specification } from "../domain/specification.js";
import { changesSince, isReworded } from "../review/staleness.js";
import { blanksOf, spellingIn } from "../review/wording.js";
import { joined } from "../text/plain-text.js";
import { openDoubts } from "../text/wording-doubts.js";
import { type Demands, unmetDemands } from "./demands.js";
import { type Problem, problem } from "./problem.js";
import { isControlUnsettled, isUnconfirmed } from "./readiness.js";
import { specificationSchema } from "./schema.js";

/** The description and the catalogue as they are now. What is left out is taken to be unchanged. */
interface Current {
  passages?: Passage[];
  /** Whether it differs from the description that was exported, in a way that no run has read. */
  unassessed?: boolean;
  controls?: Control[];
  parameters?: Parameters;
}

const laterFormat = z.object({ format: z.int().gt(1) });

export function parseSpecification(json: unknown, file: string): Specification {
  if (laterFormat.safeParse(json).success) {
    throw new ReqfuseError(`${file} was exported by a later version of reqfuse. Upgrade reqfuse to check it.`);
  }
  return parseInput(specificationSchema, json, `${file} is not a specification in reqfuse's JSON export format`);
}

function gapIn(
  control: ControlAccount,
  { traced, text }: { traced: boolean; text: string | undefined },
): string | null {
  if (control.coverage === "failed") return joined(["drafting failed", control.reason], ": ");
  if (control.coverage === "risk-accepted") return null;
  if (control.coverage === "open" && control.partial) return "its requirements meet it only in part";
  if (isUnconfirmed(control)) return "only models say that it does not apply, and no person has confirmed that";
  if (control.coverage !== "not-applicable")
    return isControlUnsettled(control) || !traced ? "it has no accepted requirement" : null;
  if (!control.reason?.trim()) return "it is marked not applicable, without a reason";
  return text !== undefined && isReworded(control.text, text)
    ? "its text has changed since it was marked not applicable"
    : null;
}

function unaccountedControls({ controls, requirements }: Specification, current: Control[] = controls): Problem[] {
  const traced = new Set(requirements.flatMap((requirement) => requirement.controls));
  const [exported, today] = [byId(controls), byId(current)];
  const gaps = controls.map((control) => {
    const { id } = control;
    return { id, gap: gapIn(control, { traced: traced.has(id), text: today.get(id)?.text }) };
  });
  const absent = current
    .filter(({ id }) => !exported.has(id))
    .map(({ id }) => ({ id, gap: "it is missing from the export" }));
  return [...gaps, ...absent]
    .filter(({ gap }) => gap !== null)
    .map(({ id, gap }) => problem("unaccounted-control", id, `Control ${id} is not accounted for: ${gap}`));
}

function staleRequirements({ controls, requirements }: Specification, current: Current): Problem[] {
  const [exported, today] = [byId(controls), byId(current.controls ?? controls)];
  const passages = current.passages && new Set(current.passages.map(passageFingerprint));
  const present = {
    controlText: (id: string) => today.get(id)?.text ?? null,
    // An export does not hold the description, so what took a passage's place is not known.
    replacement: (passage: Passage) => (!passages || passages.has(passageFingerprint(passage)) ? undefined : ""),
    // A value that reqfuse.yaml lacks may have been given during review.
    value: (name: string) => parameterNamed(current.parameters ?? {}, name),
  };
  return requirements.flatMap(({ id, stale, ...requirement }) => {
    const recorded = {
      controls: requirement.controls.map((control): [string, string] => [control, exported.get(control)?.text ?? ""]),
      passages: requirement.passages,
      parameters: Object.entries(requirement.parameters),
    };
    const reasons = stale.length > 0 ? stale : unique(changesSince(recorded, present).map(({ summary }) => summary));
    return reasons.length === 0 ? [] : problem("stale-requirement", id, `${id} is stale: ${reasons.join("; ")}`);
  });
}

const unsetParameters = (requirement: Requirement): Problem[] =>
  unique([...requirement.blanks, ...blanksOf(requirement)]).map((name) =>
    problem(
      "unset-parameter",
      requirement.id,
      `${requirement.id} has no value for the parameter "${spellingIn(requirement, name)}"`,
    ),
  );

const doubtfulWording = (requirement: Requirement): Problem[] =>
  openDoubts(requirement).map(({ message }) =>
    problem("doubtful-wording", requirement.id, `${requirement.id} has unclear wording: ${message}`),
  );

/** An addition can contradict any requirement, though no cited passage has changed. */
const unassessedChange = ({ system }: Specification, { unassessed }: Current): Problem[] =>
  system.unassessed || unassessed
    ? [
        problem(
          "unassessed-change",
          "description",
          "The description has changed, and no run has yet assessed the effect on the requirements",
        ),
      ]
    : [];

const undraftedChange = ({ system }: Specification): Problem[] =>
  system.undrafted
    ? [
        problem(
          "undrafted-change",
          "description",
          "A change to the description needs new requirements, and the run that drafts them has not finished",
        ),
      ]
    : [];

/** Everything that keeps a specification from being complete and current. Empty when it passes. */
export const checkSpecification = (
  specification: Specification,
  current: Current = {},
  demands: Demands = {},
): Problem[] => [
  ...unaccountedControls(specification, current.controls),
  ...unassessedChange(specification, current),
  ...undraftedChange(specification),
  ...staleRequirements(specification, current),
  ...specification.requirements.flatMap(unsetParameters),
  ...specification.requirements.flatMap(doubtfulWording),
  ...unmetDemands(specification, demands),
];
