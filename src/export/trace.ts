import { groupBy } from "../domain/collections.js";
import type { ControlAccount, Requirement, Specification } from "../domain/specification.js";

export interface Trace {
  control: ControlAccount;
  /** Those that trace to the control, as their own or through a duplicate. */
  requirements: Requirement[];
}

/** Every control, in the catalogue's order. */
export function tracesOf({ controls, requirements }: Specification): Trace[] {
  const links = requirements.flatMap((requirement) => requirement.controls.map((id) => ({ id, requirement })));
  const linksTo = groupBy(links, ({ id }) => id);
  return controls.map((control) => ({
    control,
    requirements: (linksTo.get(control.id) ?? []).map(({ requirement }) => requirement),
  }));
}
