import { expect, test } from "vitest";
import { pooledDetails } from "./pooled-details.js";

const draft = (id, control, elements, threats) => ({ id, run: id, control, text: `Draft ${id}.`, elements, threats });
const lead = draft("hub", "A", ["Hub"], ["T1"]);
const broad = draft("all", "B", ["Hub", "Portal"], ["T1", "T2"]);
const group = { text: "Reworded.", lead, statements: [lead, broad], merger: "model", details: { title: "Title" } };

test("a reworded candidate concerns what its drafts do", () => {
  expect(pooledDetails(group, () => false)).toMatchObject({ elements: ["Hub", "Portal"], threats: ["T1", "T2"] });
});

test("a draft that is spread over several candidates gives each its control, but not its elements and threats", () => {
  expect(pooledDetails(group, () => true)).toMatchObject({ otherControls: ["B"], elements: ["Hub"], threats: ["T1"] });
});
