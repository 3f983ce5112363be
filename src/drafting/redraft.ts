import { blankName, type Parameters } from "../domain/blanks.js";
import type { Control } from "../domain/catalog.js";
import type { Edition } from "../domain/records.js";
import type { Answer, Statement } from "../domain/statement.js";
import type { Revision } from "./revision.js";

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

  const values = new Map(Object.entries(present.parameters).map(([name, value]) => [blankName(name), value]));
  for (const [name, value] of Object.entries(edition.parameters)) {
    if (values.get(blankName(name)) !== value && statements.some(({ text }) => usesValue(text, value))) {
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

/** A model may reword "5 attempts" as "5 failed attempts", so the value's numbers count as well as the whole. */
function usesValue(text: string, value: string): boolean {
  const numbers = new Set(text.match(/\d+/g));
  return text.toLowerCase().includes(value.toLowerCase()) || (value.match(/\d+/g) ?? []).some((n) => numbers.has(n));
}
