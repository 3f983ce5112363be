import { selectAll } from "css-select";
import fc from "fast-check";
import { parseDocument } from "htmlparser2";
import { expect, it } from "vitest";
import { ruleIndex } from "./rule-index.js";

const compound = fc.constantFrom("div", "DIV", "*", ".a", ".b", "div.a.b", "#i", ".md\\:a", ":not(.a)", "[class~=A i]");
const step = fc.tuple(compound, fc.constantFrom(" ", " > ", " + ", " ~ "));
const selector = fc.tuple(fc.array(step, { maxLength: 2 }), compound).map((parts) => parts.flat(2).join(""));
const attributes = fc.constantFrom("", "id=i", "class=a", "class='b a'", "class=md:a");
const markup = (depth) =>
  fc
    .array(fc.tuple(attributes, depth ? markup(depth - 1) : fc.constant("")), { minLength: 1, maxLength: 3 })
    .map((elements) => elements.map(([own, inner]) => `<div ${own}>${inner}</div>`).join(""));

it("offers each element every rule that matches it", () =>
  fc.assert(
    fc.property(fc.array(selector, { minLength: 1 }), markup(2), (selectors, html) => {
      const rules = selectors.map((selector) => ({ selector }));
      const [rulesFor, page] = [ruleIndex(rules), parseDocument(html)];
      for (const rule of rules)
        for (const element of selectAll(rule.selector, page)) expect(rulesFor(element)).toContain(rule);
    }),
  ));

it("does not offer the rules for other sections", () => {
  const rules = [1, 2, 3].map((section) => ({ selector: `.page .s${section} p` }));
  const [paragraph] = selectAll("p", parseDocument("<main class=page><div class=s2><p>"));
  expect(ruleIndex(rules)(paragraph)).toEqual([rules[1]]);
});
