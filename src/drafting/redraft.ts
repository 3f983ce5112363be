import type { Revision } from "../documents/changes.js";
import { type Parameters, parameterNamed, usesValue } from "../domain/blanks.js";
import type { Control } from "../domain/catalog.js";
import type { Edition } from "../domain/records.js";
import type { Answer, Statement } from "../domain/statement.js";

interface Drafted {
  edition: Edition;
  answers: Answer[];
  statements: Statement[];
}

interface Present {
  control: Control;
  parameters: Parameters;
  /** Undefined when the description is the one that the edition was drafted on. */
  revision: Revision | undefined;
  /** Whether some run has yet to answer the control. */
  runsDue: boolean;
}

/** Why all of a control's runs must answer it again, if they must. Votes on two versions are never added up. */
export function reasonToRedraft({ edition, answers, statements }: Drafted, present: Present): string | undefined {
  if (edition.controlText && edition.controlText !== present.control.text) return "the control's text changed";

  for (const [name, value] of Object.entries(edition.parameters)) {
    if (parameterNamed(present.parameters, name) !== value && statements.some(({ text }) => usesValue(text, value))) {
      return `the parameter "${name}" changed`;
    }
  }

  const { revision } = present;
  if (!revision) return undefined;
  if (statements.some(({ passages = [] }) => passages.some((id) => revision.successors.has(id)))) {
    return "a cited passage changed";
  }
  if (revision.tellsMore) return "the description says something new";
  if (answers.some(({ outcome }) => outcome === "not-applicable"))
    return "a run found it not applicable before the edit";
  if (statements.some(({ passages = [] }) => passages.length === 0))
    return "some drafts cite nothing to check the edit against";
  return present.runsDue ? "its remaining runs would vote on another version than the rest" : undefined;
}
