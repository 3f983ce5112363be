import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import Ajv from "ajv";
import addFormats from "ajv-formats";
import fc from "fast-check";
import { unzipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { exportedBytes, exportedText } from "../../test/support/exported.js";
import { modelledSpecification } from "../../test/support/modelled-specification.js";
import { scratch } from "../../test/support/scratch.js";
import { available, hasShared, shared } from "../../test/support/shared.js";
import {
  anySpecification,
  sampleControl,
  sampleRequirement,
  sampleSpecification,
} from "../../test/support/specification.js";

const oscalOf = async (specification) => JSON.parse(await exportedText("oscal", specification));

async function partsOf(changes) {
  const definition = (await oscalOf(sampleSpecification(changes)))["component-definition"];
  const [component] = definition.components;
  const entries = component["control-implementations"].flatMap((set) => set["implemented-requirements"]);
  return { definition, component, entries };
}

describe.runIf(hasShared())("NIST's schemas", () => {
  test.each(["1.1.3", "1.2.1"])("%s accepts every export", async (version) => {
    const schema = readFileSync(shared(`inputs/schemas/oscal-${version}/oscal_component_schema.json`), "utf8");
    const validate = addFormats(new Ajv({ strict: false })).compile(JSON.parse(schema));
    const property = fc.asyncProperty(anySpecification, async (specification) => {
      validate(await oscalOf(specification));
      expect(validate.errors).toBeNull();
    });
    await fc.assert(property, {
      examples: [
        [sampleSpecification()],
        [modelledSpecification()],
        [sampleSpecification({ requirements: [], controls: [] })],
      ],
    });

    const spoilt = (await exportedText("oscal", sampleSpecification())).replaceAll('"_8.5"', '"8.5"');
    expect(validate(JSON.parse(spoilt))).toBe(false);
  });
});

test.each([
  [{ id: "AC-2(1)" }, "ac-2.1"],
  [{ id: "AC-02" }, "ac-2"],
  [{ id: "8.5" }, "_8.5"],
  [{ id: "V1.2.3" }, "V1.2.3"],
  [{ id: "A 1/b" }, "A_x20_1_x2f_b"],
  [{ id: "03.01.01", sourceId: "SP_800_171_03.01.01" }, "SP_800_171_03.01.01"],
])("the control %j is %s, and keeps its label", async (control, token) => {
  const { entries } = await partsOf({
    controls: [sampleControl(control)],
    requirements: [sampleRequirement({ controls: [control.id] })],
  });
  expect(entries.map((entry) => entry["control-id"])).toEqual([token]);
  expect(entries[0].props).toContainEqual(expect.objectContaining({ name: "control-label", value: control.id }));
});

test("only controls with a requirement are claimed, and the rest are remarked on", async () => {
  const { component, entries } = await partsOf();
  expect(entries.map((entry) => entry["control-id"])).toEqual(["_8.5", "_8.5", "ac-2.1", "ac-2.1"]);
  expect(component.remarks).toContain("8.23 Web filtering: Not applicable. No part of the system browses the web.");
});

test("an edit gives the document a new UUID, and leaves those of its requirements", async () => {
  const before = await partsOf({ requirements: [sampleRequirement({ controls: ["8.5", "AC-2(1)"] })] });
  const after = await partsOf({
    requirements: [sampleRequirement({ controls: ["8.5", "AC-2(1)"], text: "Reworded" })],
  });
  expect(after.definition.uuid).not.toBe(before.definition.uuid);
  expect(after.entries.map(({ uuid }) => uuid)).toEqual(before.entries.map(({ uuid }) => uuid));
  expect(after.entries[0].uuid).not.toBe(after.entries[1].uuid);
});

test("a wording is not taken for OSCAL's markup", async () => {
  const { entries } = await partsOf({ requirements: [sampleRequirement({ text: "<b>{{ insert: param, a }}" })] });
  expect(entries[0].description).toBe("\\<b\\>{\\{ insert: param, a }}");
});

test("evidence is a property, and a link where it has one", async () => {
  const [entry] = (await partsOf(modelledSpecification())).entries;
  expect(entry.props).toContainEqual(expect.objectContaining({ name: "verification-status", value: "Verified" }));
  expect(entry.props).toContainEqual(
    expect.objectContaining({ name: "evidence", value: expect.stringMatching(/^Passed on 2026-03-03/) }),
  );
  expect(entry.links).toMatchObject([{ href: "https://ci.example/run/7", rel: "evidence" }]);
});

describe.runIf(available("compliance-trestle", spawnSync("trestle", ["version"]).status === 0))(
  "compliance-trestle",
  () => {
    test("generates Markdown from the workspace, and from the plain export beside its catalogues", {
      timeout: 120_000,
    }, async () => {
      const specification = modelledSpecification();
      const cwd = scratch(unzipSync(await exportedBytes("trestle", specification)));
      const trestle = (...args) => execFileSync("trestle", args, { cwd, stdio: "pipe" });
      const generated = (name, control) => {
        trestle("author", "component-generate", "-n", name, "-o", `md-${name}`);
        return readFileSync(join(cwd, `md-${name}`, specification.system.title, control), "utf8");
      };
      trestle("init");
      expect(generated("reqfuse", "house/_8.5.md")).toMatch(/REQ-001: The staff console.*REQ-002: The locker service/s);

      const plain = join(scratch(), "plain.json");
      writeFileSync(plain, await exportedText("oscal", specification));
      trestle("import", "-f", plain, "-o", "plain");
      expect(generated("plain", "nist/ac-2.1.md")).toContain("shall disable the account");
    });
  },
);
