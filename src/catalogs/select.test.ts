import fc from "fast-check";
import { expect, it } from "vitest";
import { readOrRefused } from "../../test/support/damage.js";
import { selectControls } from "./select.js";
import { matchesWildcard } from "./wildcard.js";

const controls = [
  { id: "AC-2", family: "AC" },
  { id: "AC-2(1)", family: "AC" },
  { id: "AC-20", family: "AC" },
  { id: "V2.1.1", family: "V2", tags: ["L1", "L2"] },
  { id: "V2.10.1", family: "V2", tags: ["L2"] },
  { id: "V3.1.1", family: "V3", tags: ["L1", "L2"] },
  { id: "5.1" },
  { id: "5.10" },
  { id: "C01", reference: "ISO 27002 8.2; NIST 800-53 IA-5" },
].map((control) => ({ text: "x", ...control }));

const ids = (...selectors) => selectControls(controls, selectors).map(({ id }) => id);

it.each([
  ["ac-2", "AC-2"],
  ["ac-2.1", "AC-2(1)"],
  ["AC-02(01)", "AC-2(1)"],
  ["AC", "AC-2 AC-2(1) AC-20"],
  ["AC-2(*", "AC-2(1)"],
  ["v?.1.*", "V2.1.1 V3.1.1"],
  ["V2.1", "V2.1.1"],
  ["2.1.1", "V2.1.1"],
  ["l1", "V2.1.1 V3.1.1"],
  ["V2+L1", "V2.1.1"],
  ["L2, !V2.1", "V2.10.1 V3.1.1"],
  ["5.1", "5.1"],
  ["5.10,AC-20,5.10", "AC-20 5.10"],
  ["8.2", "C01"],
])("%s selects %s", (selector, expected) => expect(ids(selector).join(" ")).toBe(expected));

it("selects all with no selector, and all the rest with exclusions alone", () => {
  expect(ids()).toHaveLength(9);
  expect(ids("!AC")).toHaveLength(6);
});

it.each(["L3", "AC,XY", "AC+L1", "AC,!AC", "!XY", "", "-", "AC+"])("refuses %j, and says what there is", (selector) =>
  expect(() => ids(selector)).toThrow(/matches no control.*"AC", "V2", "V3".*"L1", "L2"/),
);

it("either refuses any selection, or gives some controls in their order", () => {
  const unit = fc.constantFrom(..."*?+!,.()[\\ -12\n", "AC", "V2", "L1", "5");
  return fc.assert(
    fc.asyncProperty(fc.array(fc.string({ unit, maxLength: 5 }), { maxLength: 2 }), async (selectors) => {
      const selected = await readOrRefused(() => selectControls(controls, selectors));
      if (!selected) return;
      expect(selected).not.toEqual([]);
      expect(selected).toEqual(controls.filter((control) => selected.includes(control)));
    }),
    { numRuns: 1000 },
  );
});

it("matches wildcards as a regular expression would", () => {
  const made = (units) => fc.string({ unit: fc.constantFrom(...units), maxLength: 7 });
  fc.assert(
    fc.property(made("ab"), made("ab*?"), (text, pattern) => {
      const expression = new RegExp(`^${pattern.replaceAll("?", ".").replaceAll("*", ".*")}$`);
      expect(matchesWildcard(text, pattern)).toBe(expression.test(text));
    }),
    { numRuns: 1000 },
  );
});

it("selects a family whose name holds a comma or a plus", () => {
  const named = [
    { id: "A1", text: "x", family: "Audit, Logging", tags: ["L1"] },
    { id: "A2", text: "x", family: "Audit, Logging" },
    { id: "B1", text: "x", family: "C++" },
    { id: "D1", text: "x", family: "Audit" },
  ];
  expect(selectControls(named, ["audit, logging+L1,C++"]).map(({ id }) => id)).toEqual(["A1", "B1"]);
});
