import { AttributeAction, isTraversal, parse, type Selector, SelectorType } from "css-what";
import { type Element, isTag } from "domhandler";
import { groupBy, memoize, unique } from "../../domain/collections.js";

/** Marks a name, class or id as one that an ancestor must have. */
const ABOVE = "above ";

/**
 * Gives the rules that may match an element, so that few are tried on each. Every rule is filed under a name, class or
 * id that the element or an ancestor needs: the one that the fewest other rules need. Each selector must be valid, and not a list.
 */
export function ruleIndex<Rule extends { selector: string }>(rules: Rule[]): (element: Element) => Rule[] {
  const needs = new Map(rules.map((rule) => [rule, keysNeededBy(rule.selector)]));
  const uses = groupBy([...needs.values()].flat(), (key) => key);
  const countOf = (key: string): number => uses.get(key)?.length ?? 0;
  const filed = groupBy(rules, (rule) => needs.get(rule)?.sort((a, b) => countOf(a) - countOf(b))[0] ?? "");

  const keysWithin: (parent: Element) => string[] = memoize((parent: Element) =>
    unique([...keysAbove(parent), ...keysOf(parent).map((key) => ABOVE + key)]).filter((key) => filed.has(key)),
  );
  const keysAbove = ({ parent }: Element): string[] => (parent && isTag(parent) ? keysWithin(parent) : []);
  return (element) => ["", ...keysOf(element), ...keysAbove(element)].flatMap((key) => filed.get(key) ?? []);
}

const keysOf = ({ name, attribs: { id, class: classes = "" } }: Element): string[] => [
  name,
  `#${id}`,
  ...classes.split(/\s+/).map((each) => `.${each}`),
];

/** The element's own come first. What a sibling needs is left out. */
function keysNeededBy(selector: string): string[] {
  const keys: string[] = [];
  let prefix: string | undefined = "";
  for (const token of parse(selector).flat().reverse()) {
    const key = keyOf(token);
    if (token.type === SelectorType.Descendant || token.type === SelectorType.Child) prefix = ABOVE;
    else if (isTraversal(token)) prefix = undefined;
    else if (key && prefix !== undefined) keys.push(prefix + key);
  }
  return keys;
}

function keyOf(token: Selector): string | undefined {
  if (token.type === SelectorType.Tag) return token.name.toLowerCase();
  if (token.type !== SelectorType.Attribute || token.ignoreCase === true) return undefined;
  if (token.name === "id" && token.action === AttributeAction.Equals) return `#${token.value}`;
  return token.name === "class" && token.action === AttributeAction.Element ? `.${token.value}` : undefined;
}
