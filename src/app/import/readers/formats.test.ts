import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { damaged, readOrRefused } from "../../../../test/support/damage.js";
import { exportedBytes } from "../../../../test/support/exported.js";
import { saved } from "../../../../test/support/saved.js";
import { hasShared, shared } from "../../../../test/support/shared.js";
import { sampleRequirement, sampleSpecification } from "../../../../test/support/specification.js";
import { EXPORT_FORMATS } from "../../../export/formats.js";
import { oneLine } from "../../../text/plain-text.js";
import { readImport } from "./read-import.js";

const controls = [{ id: "C01", title: "Sign-in", text: "Guard the doors." }];
const read = async (name, content) => (await readImport(saved(name, content), { controls })).requirements;

describe("reqfuse's own exports", () => {
  const OF_VOTES = ["votes", "runs", "weights", "worksheet", "brief", "briefs", "trestle", "comments"];
  const sample = sampleSpecification();
  const awkward = [
    { text: "=The *portal* shall keep C:\\logs_old & <b> for [[period]]:\n- a | b\n- {c}", title: null, controls: [] },
    { text: "Passwords: twelve letters", title: "Length shall count", verification: null },
  ].map((changes, index) => sampleRequirement({ ...changes, id: `REQ-10${index}` }));
  const specification = { ...sample, requirements: [...sample.requirements, ...awkward] };
  const flat = (text) => oneLine(text ?? "");
  const essentials = (id, ids, { text, title, verification, priority, owner }) =>
    [id, ids.join(), text, title, verification, priority?.toLowerCase(), owner].map(flat);

  it.each(Object.keys(EXPORT_FORMATS).filter((name) => !OF_VOTES.includes(name)))(
    "come back from %s as what they hold",
    async (format) => {
      const back = await read(`spec.${EXPORT_FORMATS[format].extension}`, await exportedBytes(format, specification));
      // OSCAL has no place for a requirement under no control.
      const held = specification.requirements.filter(({ controls }) => format !== "oscal" || controls.length > 0);
      expect(
        back.map((one) => essentials(one.reference, [one.control, ...(one.otherControls ?? [])], one)).sort(),
      ).toEqual(held.map((one) => essentials(one.id, one.controls, one)).sort());
    },
  );
});

describe("other tools' exports give their requirements alone, under their sections", () => {
  const expected = [{ reference: "R1", title: "Lockout", text: "It locks.", control: "C01" }];

  it("from Doorstop", async () => {
    const csv =
      "uid,level,text,active,header,normative\nR0,1.0,Sign-in,True,,False\nR1,1.1,It locks.,True,Lockout,True\nR2,1.2,You should read on.,True,,False\nR3,1.3,It shall rust.,False,,True";
    const yaml =
      "R0: {level: 1.0, normative: false, text: Sign-in}\nR1: {level: 1.1, normative: true, header: Lockout, text: It locks.}";
    expect(await read("d.csv", csv)).toEqual(expected);
    expect(await read("d.yml", yaml)).toEqual(expected);
  });

  it("from StrictDoc", async () => {
    const NODES = [
      { _NODE_TYPE: "TEXT", STATEMENT: "You should read on." },
      { _NODE_TYPE: "REQUIREMENT", UID: "R1", TITLE: "Lockout", STATEMENT: "It locks.\n" },
    ];
    expect(
      await read("s.json", JSON.stringify({ DOCUMENTS: [{ NODES: [{ TITLE: "Sign-in", NODES }] }] }, null, 2)),
    ).toEqual(expected);
  });

  const value = (name, text) =>
    `<ATTRIBUTE-VALUE-STRING THE-VALUE="${text}"><DEFINITION><REF>${name}</REF></DEFINITION></ATTRIBUTE-VALUE-STRING>`;
  const node = (id, below = "") =>
    `<CHILDREN><SPEC-HIERARCHY><OBJECT><REF>${id}</REF></OBJECT>${below}</SPEC-HIERARCHY></CHILDREN>`;
  const REQIF = `<REQ-IF><CORE-CONTENT><REQ-IF-CONTENT><SPEC-OBJECTS>
    <SPEC-OBJECT IDENTIFIER="a"><VALUES>${value("ReqIF.ChapterName", "Sign-in")}</VALUES></SPEC-OBJECT>
    <SPEC-OBJECT IDENTIFIER="b"><VALUES>${value("ReqIF.ForeignID", "R1")}${value("ReqIF.Name", "Lockout")}
      <ATTRIBUTE-VALUE-XHTML><DEFINITION><REF>ReqIF.Text</REF></DEFINITION>
        <THE-VALUE><x:div>It <x:del>never</x:del> <x:b>locks</x:b>.</x:div></THE-VALUE></ATTRIBUTE-VALUE-XHTML></VALUES></SPEC-OBJECT>
    </SPEC-OBJECTS><SPECIFICATIONS><SPECIFICATION>${node("a", node("b"))}</SPECIFICATION></SPECIFICATIONS></REQ-IF-CONTENT></CORE-CONTENT></REQ-IF>`;

  it("from ReqIF, unless it is cut short", async () => {
    expect(await read("r.reqif", REQIF)).toEqual(expected);
    await expect(read("r.reqif", REQIF.slice(0, -30))).rejects.toThrow(/cut short/);
  });

  it("or refuse damaged ReqIF with one line", () =>
    fc.assert(
      fc.asyncProperty(damaged(REQIF), async (xml) => {
        const requirements = (await readOrRefused(() => read("r.reqif", xml))) ?? [];
        expect(requirements.filter(({ text }) => !text.trim())).toEqual([]);
      }),
    ));

  it.runIf(hasShared()).each([
    ["doors", ["PUID-1"]],
    ["enterprise-architect", ["R001", "R002", "R003"]],
    ["polarion", ["LOREM-818"]],
  ])("from the ReqIF of %s", async (tool, references) => {
    const { requirements } = await readImport(shared(`inputs/schemas/reqif-samples/${tool}.reqif`), { controls });
    expect(requirements.map(({ reference }) => reference)).toEqual(references);
  });
});
