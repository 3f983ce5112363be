import { strFromU8, unzipSync } from "fflate";
import { expect, test } from "vitest";
import { exportedBytes, exportedPage, exportedText } from "../../test/support/exported.js";
import { modelledSpecification } from "../../test/support/modelled-specification.js";
import { parseSpecification } from "../specification/check.js";
import { extractOf } from "./extract.js";

const whole = modelledSpecification();
const idsOf = (items) => items.map(({ id }) => id);

test("an element's extract has its requirements, and what they touch", () => {
  const { requirements, controls, systemModel, risks, retired } = extractOf(whole, { element: "BACK office" });
  expect(idsOf(requirements)).toEqual(["REQ-001"]);
  expect(controls.map(({ id, requirements: traced }) => [id, ...traced])).toEqual([
    ["8.5", "REQ-001"],
    ["AC-2(1)", "REQ-001"],
  ]);
  expect([systemModel.elements, systemModel.flows, systemModel.threats, risks, retired].map(idsOf)).toEqual([
    ["E1", "E2"],
    ["F1"],
    ["T1"],
    [],
    [],
  ]);
});

test("an extract says that it is one, and cannot pass the check for the whole", async () => {
  const extract = extractOf(whole, { owner: "platform team" });
  expect((await exportedPage("md", extract)).text).toContain(
    "Only the requirements that are owned by Platform team: 2 of 3.",
  );
  const parsed = async (specification) =>
    parseSpecification(JSON.parse(await exportedText("json", specification)), "a.json");
  await expect(parsed(extract)).rejects.toThrow(/only one element's or owner's/);
  expect((await parsed(whole)).systemModel).toEqual(whole.systemModel);
});

test("an unknown name is refused with the known ones", () => {
  expect(() => extractOf(whole, { element: "Till" })).toThrow(
    /no element "Till". It has: Staff console, Locker service/,
  );
  expect(() => extractOf(whole, { owner: "" })).toThrow(/no owner "". It has: Platform team/);
});

test("each requirement is in the brief of its element, or else of the whole, and no passage is", async () => {
  const files = Object.entries(unzipSync(await exportedBytes("briefs", whole))).map(([name, bytes]) => [
    name,
    strFromU8(bytes),
  ]);
  expect(files.map(([name, text]) => [name, ...text.match(/REQ-\d+/g)])).toEqual([
    ["staff-console.md", "REQ-001"],
    ["locker-service.md", "REQ-002"],
    ["the-system-as-a-whole.md", "REQ-004"],
  ]);
  expect(files.join()).not.toContain("Depot staff sign in");
  expect(await exportedText("brief", extractOf(whole, { element: "E1" }))).toBe(files[0][1]);
});
