import { compile } from "css-select";
import type { AnyNode, Element } from "domhandler";
import type { ChildNode as CssNode } from "postcss";
import { ReqfuseError } from "../../domain/errors.js";
import { ruleIndex } from "./rule-index.js";
import { parseCss } from "./sheets.js";

export type Style = Record<string, string | undefined>;

interface Rule {
  selector: string;
  matches(element: Element): boolean;
  countsSiblings: boolean;
  style: Style;
  /** Its specificity and then its place, as one number. */
  weight: number;
}

/** The properties that can change what a text says, or whether it is seen. */
const MEANINGFUL =
  /^(display|visibility|opacity|color$|background|position|left|top|overflow|(max-)?height|width|font-(size|family)|vertical-align|text-(decoration|indent|shadow)|list-style)/;

/** Of a rule on an element, in all. */
const MOST_TRIES = 30_000_000;

/** Works out an element's style from the page's style sheets and its own attribute. */
export function stylesOf(sheets: CssNode[], place: string, properties = MEANINGFUL): (element: Element) => Style {
  const rulesFor = ruleIndex(rulesIn(sheets, properties));
  let tries = 0;
  return (element) => {
    const { style } = element.attribs;
    const possible = rulesFor(element);
    for (const { countsSiblings } of possible) tries += countsSiblings ? (element.parent?.children.length ?? 1) : 1;
    if (tries > MOST_TRIES) {
      throw new ReqfuseError(`${place} has more style rules than the limit for its size. Save it as DOCX or PDF.`, {
        code: "limit",
      });
    }
    const matching = possible.filter(({ matches }) => matches(element));
    const styles = matching.sort((a, b) => a.weight - b.weight).map((rule) => rule.style);
    return Object.assign({}, ...styles, style ? styleOf(parseCss(style), properties) : {});
  };
}

function rulesIn(sheets: CssNode[], properties: RegExp): Rule[] {
  return sheets.flatMap((rule, place) => {
    const style = rule.type === "rule" ? styleOf(rule.nodes, properties) : {};
    if (rule.type !== "rule" || Object.keys(style).length === 0) return [];
    return rule.selectors
      .filter(({ length }) => length < 300)
      .flatMap((selector) => {
        const count = (pattern: RegExp): number => selector.match(pattern)?.length ?? 0;
        const weight = (100 * count(/#/g) + count(/[.:[]/g)) * 1e7 + place;
        const matches = matcherOf(selector);
        return matches ? { selector, matches, countsSiblings: /:nth|:has|~/.test(selector), style, weight } : [];
      });
  });
}

function styleOf(nodes: CssNode[], properties: RegExp): Style {
  const pairs = nodes.flatMap((node) =>
    node.type === "decl"
      ? [[node.prop.toLowerCase(), node.value.includes("url(") ? node.value : node.value.toLowerCase()]]
      : [],
  );
  return Object.fromEntries(pairs.filter(([property = ""]) => properties.test(property)));
}

/** A browser ignores a selector that it cannot read. */
function matcherOf(selector: string): Rule["matches"] | undefined {
  try {
    return compile<AnyNode, Element>(selector);
  } catch {
    return undefined;
  }
}
