import fc from "fast-check";
import { expect, test } from "vitest";
import { anyVoteTable, voteTable } from "../../test/support/votes.js";
import { evaluate } from "../evaluation/evaluate.js";
import { renderDepths } from "./depths-table.js";
import { renderFigures, renderReport } from "./report.js";
import { globalMetrics, operatingPoints, pairedDifferences } from "./tables.js";

const table = voteTable("aab", ["111 v X", "110 v Y", "100 v Y", "011 h X", "001 h Y"]);
const evaluation = evaluate(table, { methods: ["naive-bayes"], replicates: 20 });

test("the tables give the figures, and mark those that were fitted", () => {
  // Uniform's first three are one valid candidate and a tied pair with one more.
  expect(operatingPoints(evaluation).rows).toContainEqual([
    "uniform at kM = kR",
    "3",
    "0.667",
    "0.667",
    "0.500",
    "0.667",
    "0.286",
  ]);
  expect(globalMetrics(evaluation).rows.map(([name]) => name)).toEqual([
    ...["best configuration", "uniform", "naive-bayes*"],
    ...["random", "linear benchmark*", "pattern oracle*"],
  ]);
  const headings = pairedDifferences(evaluation).rows.filter(({ length }) => length === 1);
  expect(headings).toEqual([["uniform − best configuration"], ["naive-bayes* − uniform"]]);
});

test("the page holds its figures, and refers to nothing outside itself", () => {
  const page = renderReport(evaluation);
  for (const figure of Object.values(renderFigures(evaluation))) {
    expect(figure).toMatch(/^<svg xmlns=.*<\/svg>$/s);
    expect(page).toContain(figure);
  }
  expect(page).not.toMatch(/<script|<link|src=|href=|url\(/);
});

test("the curves that see the labels are not called bounds", () => {
  const text = renderReport(evaluation).replace(/<[^>]+>/g, " ");
  expect(text.match(/(\w+ )?(upper |lower )?bounds?\b/g)).toEqual(["not upper bounds"]);
});

test("names stay text", () => {
  const name = '<img src="x">';
  const runs = table.runs.map(({ id }) => ({ id: id + name, model: name, configuration: name }));
  const method = { name, summary: "", supervised: false, fit: () => ({ weights: [1] }) };
  const page = renderReport(evaluate({ ...table, runs }, { methods: [method], replicates: 2 }));
  expect(page).toContain("&lt;img");
  expect(page).not.toContain("<img");
});

test("any table gives a page with no broken number", () => {
  fc.assert(
    fc.property(anyVoteTable({ labels: "vh", rows: 4 }), fc.integer({ min: 1, max: 3 }), (table, replicates) => {
      expect(
        renderReport(evaluate(table, { replicates })).match(/.{0,40}(NaN|Infinity|undefined|null|false)/)?.[0],
      ).toBeUndefined();
    }),
    { numRuns: 40 },
  );
});

test("every depth of every method has a row", () => {
  const [header, ...rows] = renderDepths(evaluation).trim().split("\n");
  expect(header).toBe("method,k,found,precision,recall,fallout,specificity,f2,jw");
  expect(rows).toHaveLength(2 * 5);
  expect(rows[1]).toMatch(/^uniform,2,1.5,0.75,0.5,0.25,0.75,/);
});
