import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { exportedText } from "../../test/support/exported.js";
import {
  anySpecification,
  sampleControl,
  sampleRequirement,
  sampleSpecification,
} from "../../test/support/specification.js";
import { ReqfuseError } from "../domain/errors.js";
import { checkSpecification, parseSpecification } from "./check.js";

describe("parseSpecification", () => {
  test("reads back all that the json export wrote", async () => {
    const property = fc.asyncProperty(anySpecification, async (specification) => {
      expect(parseSpecification(JSON.parse(await exportedText("json", specification)), "a.json")).toEqual(
        specification,
      );
    });
    const controls = [sampleControl({ sourceId: "s", family: "8", reference: "r", tags: ["L1"] })];
    await fc.assert(property, { examples: [[sampleSpecification({ controls })]] });
  });

  test("names the file, the place and the fix", () => {
    const spoilt = sampleSpecification({ requirements: [sampleRequirement({ stale: "no" })] });
    expect(() => parseSpecification(spoilt, "a.json")).toThrow(
      /^a\.json .*JSON export format: "stale" of item 1 of "requirements" must be a list/,
    );
  });

  test("asks for an upgrade when the format is a later one", () => {
    expect(() => parseSpecification({ format: 2 }, "a.json")).toThrow(/later version/);
  });

  test("refuses any other JSON cleanly", () => {
    fc.assert(
      fc.property(
        fc.jsonValue(),
        (json) => void expect(() => parseSpecification(json, "a.json")).toThrow(ReqfuseError),
      ),
    );
  });
});

describe("checkSpecification", () => {
  const excluded = sampleControl({
    id: "8.23",
    coverage: "not-applicable",
    reason: "No browser",
    confirmedBy: "analyst",
    requirements: [],
  });
  const sound = sampleSpecification({ requirements: [sampleRequirement()], controls: [sampleControl(), excluded] });
  const current = { passages: sampleRequirement().passages, controls: sound.controls };
  const messages = (changes, now) => checkSpecification({ ...sound, ...changes }, now).map(({ message }) => message);

  test("passes a complete and current specification", () => {
    expect(messages({})).toEqual([]);
    expect(messages({}, current)).toEqual([]);
  });

  test("finds what the export itself records", () => {
    expect(checkSpecification(sampleSpecification())).toEqual([
      {
        kind: "unaccounted-control",
        subject: "8.10",
        message: "Control 8.10 is not accounted for: it has no accepted requirement",
      },
      {
        kind: "unaccounted-control",
        subject: "8.30",
        message: expect.stringContaining("no person has confirmed"),
      },
      {
        kind: "unaccounted-control",
        subject: "8.24",
        message: "Control 8.24 is not accounted for: drafting failed: every call timed out",
      },
      {
        kind: "stale-requirement",
        subject: "REQ-004",
        message: "REQ-004 is stale: the text of control AC-2(1) changed",
      },
      {
        kind: "unset-parameter",
        subject: "REQ-002",
        message: 'REQ-002 has no value for the parameter "lockout threshold"',
      },
    ]);
  });

  test.each([null, " "])("fails an exclusion whose reason is %j", (reason) => {
    expect(messages({ controls: [{ ...excluded, reason }] })).toEqual([
      expect.stringMatching(/8\.23.*without a reason/),
    ]);
  });

  test("is not fooled by a requirement deleted, or a blank added, by hand", () => {
    expect(messages({ requirements: [] })).toEqual([expect.stringMatching(/8\.5.*no accepted requirement/)]);
    expect(messages({ requirements: [sampleRequirement({ text: "After [[Idle-Time]]" })] })).toEqual([
      'REQ-001 has no value for the parameter "Idle-Time"',
    ]);
  });

  test.each([
    [{ passages: [] }, /^REQ-001 is stale: .*architecture\.md, Access › Staff console/],
    [{ controls: [sampleControl({ text: "New" }), excluded] }, /^REQ-001 is stale: The text of control 8\.5 changed/],
    [{ controls: [excluded] }, /^REQ-001 is stale: Control 8\.5 is no longer in the catalogue/],
    [{ controls: [sampleControl(), { ...excluded, text: "New" }] }, /^Control 8\.23 .* changed since/],
    [{ controls: [...sound.controls, { id: "8.50", text: "" }] }, /^Control 8\.50 .* missing from the export/],
  ])("finds change %# to the description or the catalogue", (change, message) => {
    expect(messages({}, { ...current, ...change })).toEqual([expect.stringMatching(message)]);
  });

  test("ignores a control that had no text, and one excluded that has left the catalogue", () => {
    expect(messages({ controls: [sampleControl({ text: "" }), excluded] }, { controls: [sampleControl()] })).toEqual(
      [],
    );
  });

  test("takes a passage's heading for part of what it says, but not its spacing", () => {
    const changed = (change) =>
      messages({}, { passages: current.passages.map((passage) => ({ ...passage, ...change(passage) })) });
    expect(changed(({ text }) => ({ id: "other", text: text.replaceAll(" ", "\n") }))).toEqual([]);
    expect(changed(() => ({ heading: "Out of scope" }))).toEqual([expect.stringMatching(/^REQ-001 is stale/)]);
  });

  test("fails when models alone excluded every control", () => {
    expect(messages({ requirements: [], controls: [{ ...excluded, confirmedBy: null }] })).toEqual([
      expect.stringMatching(/8\.23.*only models/),
    ]);
  });

  test("goes by the parameters that a requirement lists, or in an export of 0.1.0, by its text", () => {
    const requirement = sampleRequirement({ text: "Lock after 5 failed attempts." });
    const old = {
      ...sound,
      parameters: { limit: "5 attempts" },
      requirements: [{ ...requirement, parameters: undefined }],
    };
    const now = { parameters: { limit: "3 attempts" } };
    expect(messages(parseSpecification(old, "a.json"), now)).toEqual([expect.stringMatching(/"limit" changed/)]);
    expect(messages({ ...old, requirements: [requirement] }, now)).toEqual([]);
  });

  test("words each problem as one printable line", () => {
    const property = fc.property(anySpecification, (specification) => {
      const problems = checkSpecification(specification, { passages: [], controls: [] });
      expect(problems.filter(({ message }) => /\p{Cc}/u.test(message))).toEqual([]);
    });
    fc.assert(property);
  });
});
