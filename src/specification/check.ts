import { z } from "zod";
import { blanksIn, type Parameters, parameterNamed, usesValue } from "../domain/blanks.js";
import type { Control } from "../domain/catalog.js";
import { byId, unique } from "../domain/collections.js";
import { type Passage, placeOf } from "../domain/description.js";
import { ReqfuseError } from "../domain/errors.js";
import type { ControlAccount, Requirement, Specification } from "../domain/specification.js";
import { joined, oneLine, printable } from "../text/plain-text.js";
import { specificationSchema } from "./schema.js";

export interface Problem {
  kind: "unaccounted-control" | "stale-requirement" | "unset-parameter";
  /** The id of the control or the requirement. */
  subject: string;
  /** One printable line, which names the subject. */
  message: string;
}

/** The description and the catalogue as they are now. What is left out is taken to be unchanged. */
interface Current {
  passages?: Passage[];
  controls?: Control[];
  parameters?: Parameters;
}

const laterFormat = z.object({ format: z.int().gt(1) });

export function parseSpecification(json: unknown, file: string): Specification {
  const { data, error } = specificationSchema.safeParse(json);
  if (data) return data;
  if (laterFormat.safeParse(json).success) {
    throw new ReqfuseError(`${file} was exported by a later version of reqfuse. Upgrade reqfuse to check it.`);
  }
  const [cause] = error.issues.map(({ path, message }) => joined([z.core.toDotPath(path), message], ": "));
  throw new ReqfuseError(`${file} is not a specification (${cause}). Write one with \`reqfuse export --format json\`.`);
}

const problem = (kind: Problem["kind"], subject: string, message: string): Problem => ({
  kind,
  subject,
  message: oneLine(printable(message)),
});

const REWORDED = "has changed";

/** How each exported control differs from today's catalogue, by id. One that was imported without its text cannot differ. */
function controlChanges(exported: Control[], current: Control[]): Map<string, string> {
  const today = byId(current);
  const changed = exported.filter(({ id, text }) => text !== "" && today.get(id)?.text !== text);
  return new Map(changed.map(({ id }) => [id, today.has(id) ? REWORDED : "is no longer in the catalogue"]));
}

function gapIn(control: ControlAccount, { traced, reworded }: { traced: boolean; reworded: boolean }): string | null {
  if (control.coverage === "failed") return joined(["drafting failed", control.reason], ": ");
  if (control.coverage !== "not-applicable") {
    return control.coverage === "covered" && traced ? null : "it has no accepted requirement";
  }
  if (!control.reason?.trim()) return "it is marked not applicable, without a reason";
  return reworded ? "its text has changed since it was marked not applicable" : null;
}

function unaccountedControls({ controls, requirements }: Specification, current: Control[] = controls): Problem[] {
  const traced = new Set(requirements.flatMap((requirement) => requirement.controls));
  const [exported, changes] = [byId(controls), controlChanges(controls, current)];
  const gaps = controls.map((control) => {
    const { id } = control;
    return { id, gap: gapIn(control, { traced: traced.has(id), reworded: changes.get(id) === REWORDED }) };
  });
  const absent = current.filter(({ id }) => !exported.has(id)).map(({ id }) => ({ id, gap: "the export lacks it" }));
  return [...gaps, ...absent]
    .filter(({ gap }) => gap !== null)
    .map(({ id, gap }) => problem("unaccounted-control", id, `Control ${id} is not accounted for: ${gap}`));
}

function staleRequirements({ controls, requirements, parameters }: Specification, current: Current): Problem[] {
  const passages = current.passages && byId(current.passages);
  const changes = controlChanges(controls, current.controls ?? controls);
  const superseded = Object.entries(parameters).filter(
    ([name, value]) => (parameterNamed(current.parameters ?? {}, name) ?? value) !== value,
  );
  return requirements.flatMap((requirement) => {
    const lost = requirement.passages.filter(({ id }) => passages && !passages.has(id));
    const found = [
      ...lost.map((passage) => `the passage that it cites has changed or gone (${placeOf(passage)})`),
      ...requirement.controls.filter((id) => changes.has(id)).map((id) => `control ${id} ${changes.get(id)}`),
      ...superseded
        .filter(([, value]) => usesValue(requirement.text, value))
        .map(([name]) => `the parameter "${name}" has changed`),
    ];
    // What the export records would be found again, in other words.
    const reasons = requirement.stale.length > 0 ? requirement.stale : unique(found);
    if (reasons.length === 0) return [];
    return problem("stale-requirement", requirement.id, `${requirement.id} is stale: ${reasons.join("; ")}`);
  });
}

const unsetParameters = ({ id, text, blanks }: Requirement): Problem[] =>
  unique([...blanks, ...blanksIn(text)]).map((name) =>
    problem("unset-parameter", id, `${id} has no value for the parameter "${name}"`),
  );

/** Everything that keeps a specification from being complete and current. Empty when it passes. */
export const checkSpecification = (specification: Specification, current: Current = {}): Problem[] => [
  ...unaccountedControls(specification, current.controls),
  ...staleRequirements(specification, current),
  ...specification.requirements.flatMap(unsetParameters),
];
