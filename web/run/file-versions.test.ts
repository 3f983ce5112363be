import { expect, it } from "vitest";
import { mayBeVersions } from "./file-versions.js";

it.each([
  ["inputs/clinic v2.docx", true],
  ["inputs/2/clinic.docx", true],
  ["Clinic_V1.2_final.docx", true],
  ["clinic (1).docx", true],
  ["clinic-2027-01-02.pdf", true],
  ["clinic2.docx", true],
  ["clinic network.docx", false],
])("%s may be a version of clinic.docx: %s", (path, answer) =>
  expect(mayBeVersions(path, "inputs/clinic.docx")).toBe(answer),
);

it("takes numbered parts for different documents", () => expect(mayBeVersions("part 1.md", "part 2.md")).toBe(false));
