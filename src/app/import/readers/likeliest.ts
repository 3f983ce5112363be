import { obliges } from "../../../text/obligation.js";
import type { Found } from "./imported.js";
import { hasLetter } from "./titled-requirement.js";

/**
 * A document has its own way of stating requirements. Anything that does not follow that style is treated as
 * surrounding prose.
 */
export function likeliest(all: Found[]): Found[] {
  const stated = withoutIndex(all).filter(
    ({ form, text, reference }) => form !== "prose" && (reference || !text.endsWith("?")),
  );
  if (stated.length === 0) return all;
  const obliging = stated.filter(({ text }) => obliges(text)).length;
  const firm = obliging >= 3 && 3 * obliging > stated.length ? stated.filter(({ form }) => form !== "listed") : stated;
  return amongShallStatements(amongSetApart(firm));
}

/** A table of ids and titles only points to the requirements that follow. */
function withoutIndex(found: Found[]): Found[] {
  const titles = new Set(found.flatMap(({ reference, title }) => (reference && title ? `${reference} ${title}` : [])));
  return found.filter(({ reference, title, text }) => title || !titles.has(`${reference} ${text}`));
}

/** Where many are set apart, a plain list holds use cases, parts and the like, unless its heading says otherwise. */
function amongSetApart(found: Found[]): Found[] {
  const apart = found.filter(({ form }) => form === "set apart");
  if (apart.length < 5 || 3 * apart.length < found.length) return found;
  return found.filter(({ form, text, headings = [] }) =>
    form === "listed" ? /requirement/i.test(headings[0] ?? "") : form !== "obliges" || saysShall(text),
  );
}

/** Where most are unnumbered "shall" statements, a paragraph that only comes to a "must" later on explains them. */
function amongShallStatements(found: Found[]): Found[] {
  const usual = found.filter(({ reference, text }) => !reference && saysShall(text));
  if (usual.length < 10 || 2 * usual.length <= found.length) return found;
  return found.filter(
    ({ form, reference, text }) =>
      (reference ? hasLetter(reference) : form !== "obliges") || saysShall(text) || obliges(firstSentence(text)),
  );
}

/** A "shall" inside a quotation does not make a requirement. */
const unquoted = (text: string): string => text.replace(/“[^“”]*”|"[^"]*"/g, "");

const saysShall = (text: string): boolean => /\bshall\b/i.test(unquoted(text));

const firstSentence = (text: string): string => unquoted(text).split(/(?<=[.!?]) (?=\p{Lu})/u, 1)[0] ?? "";
