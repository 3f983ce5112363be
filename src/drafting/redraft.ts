import type { Revision } from "../documents/changes.js";
import { type Parameters, parameterNamed, usesValue } from "../domain/blanks.js";
import type { Control } from "../domain/catalog.js";
import type { Edition } from "../domain/records.js";
import type { Statement } from "../domain/statement.js";

interface Drafted {
  edition: Edition;
  statements: Statement[];
}

interface Present {
  control: Control;
  parameters: Parameters;
  /** Undefined when the description says what it did when the edition was drafted. */
  revision: Revision | undefined;
}

/** Why all of a control's runs must answer it again, if they must. Votes on two versions are never added up. */
export function reasonToRedraft({ edition, statements }: Drafted, present: Present): string | undefined {
  if (edition.controlText && edition.controlText !== present.control.text) return "the control's text changed";

  for (const [name, value] of Object.entries(edition.parameters)) {
    if (parameterNamed(present.parameters, name) !== value && statements.some(({ text }) => usesValue(text, value))) {
      return `the parameter "${name}" changed`;
    }
  }

  return present.revision && "the description changed";
}
