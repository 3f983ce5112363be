import type { Control } from "../domain/catalog.js";
import { unique } from "../domain/collections.js";
import { ReqfuseError } from "../domain/errors.js";
import { splitAround } from "../domain/selectors.js";
import { quoted } from "../files/header.js";
import { matchesWildcard } from "./wildcard.js";

/**
 * The controls that any selector picks, in the catalogue's order; with no selector, all. Commas also separate
 * selectors. `V6+L1` picks what both pick, and `!V6.2` leaves out. A selector that picks nothing is an error.
 */
export function selectControls(controls: Control[], selectors: readonly string[] = []): Control[] {
  const names = unique(controls.flatMap(({ id, family = "", tags = [] }) => [id, family, ...tags]));
  const terms = selectors.flatMap((selector) => splitAround(selector, ",", names)).map((term) => term.trim());
  const wanted = terms.filter((term) => term && !term.startsWith("!"));
  const unwanted = terms.filter((term) => term.startsWith("!")).map((term) => term.slice(1));
  if (selectors.length > 0 && !terms.some(Boolean)) throw nothing(selectors.join(","), controls);
  const included = new Set(wanted.length > 0 ? wanted.flatMap((term) => pick(controls, term, names)) : controls);
  const excluded = new Set(unwanted.flatMap((term) => pick(controls, term, names)));
  const selected = controls.filter((control) => included.has(control) && !excluded.has(control));
  if (selected.length === 0 && terms.length > 0) throw nothing(terms.join(","), controls);
  return selected;
}

function pick(controls: Control[], term: string, names: string[]): Control[] {
  // An id may itself hold a character that selectors give a meaning to.
  const named = controls.filter(({ id }) => id === term);
  if (named.length > 0) return named;
  const [first = [], ...others] = splitAround(term, "+", names).map((part) => matches(controls, part));
  const sets = others.map((other) => new Set(other));
  const common = first.filter((control) => sets.every((set) => set.has(control)));
  if (common.length === 0) throw nothing(term, controls);
  return common;
}

/** The strictest reading that picks anything wins, so that AC-2 is that control alone, and V2.1 a whole section. */
function matches(controls: Control[], term: string): Control[] {
  const lower = term.trim().toLowerCase();
  const key = keyOf(lower);
  const readings: ((control: Control) => boolean)[] = /[*?]/.test(lower)
    ? [(control) => idsOf(control).some((id) => matchesWildcard(id, lower))]
    : [
        (control) => idsOf(control).includes(lower),
        ({ tags = [], family }) => [...tags, family].some((name) => name?.toLowerCase() === lower),
        (control) => key !== "" && idsOf(control).some((id) => keyOf(id) === key),
        ({ id, family = "" }) => keyOf(id).startsWith(`${key}.`) || (key !== "" && keyOf(family) === key),
        ({ reference = "" }) =>
          reference.split(";").some((cited) => ` ${cited.trim().toLowerCase()}`.endsWith(` ${lower}`)),
      ];
  for (const reading of lower ? readings : []) {
    const found = controls.filter(reading);
    if (found.length > 0) return found;
  }
  return [];
}

const idsOf = ({ id, sourceId = id }: Control): string[] => [id.toLowerCase(), sourceId.toLowerCase()];

/** One spelling for AC-2(1), ac-2.1 and AC-02(01), and for V2.1 and 2.1. */
const keyOf = (id: string): string =>
  (
    id
      .toLowerCase()
      .replace(/^v(?=\d)/, "")
      .match(/\p{L}+|\d+/gu) ?? []
  )
    .map((step) => step.replace(/^0+(?=\d)/, ""))
    .join(".");

function nothing(term: string, controls: Control[]): ReqfuseError {
  const choices = {
    "an id such as": controls.slice(0, 1).map(({ id }) => id),
    "a family:": unique(controls.flatMap(({ family }) => family ?? [])),
    "a tag:": unique(controls.flatMap(({ tags }) => tags ?? [])),
  };
  const advice = Object.entries(choices).flatMap(([kind, names]) =>
    names.length > 0 ? `${kind} ${quoted(names)}` : [],
  );
  return new ReqfuseError(
    `The selection ${quoted([term])} matches no control. Select ${advice.join("; or ") || "none"}.`,
    { setting: "select" },
  );
}
