import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { xlsx } from "../../test/support/office.js";
import { saved } from "../../test/support/saved.js";
import { hasShared, shared } from "../../test/support/shared.js";
import { merging, STYLE, styledXlsx } from "../../test/support/workbook.js";
import { readCatalog } from "./read-catalog.js";

const read = (content, options) =>
  readCatalog(saved(typeof content === "string" ? "c.csv" : "c.xlsx", content), options);
const texts = async (...args) => Object.fromEntries((await read(...args)).controls.map(({ id, text }) => [id, text]));
const style = (xml, cell, name) => xml.replace(`<c r="${cell}"`, `$& s="${STYLE[name]}"`);
const HEADER = ["ID", "Requirement"];

describe("cells are read as they are shown", () => {
  it("in their number formats", async () => {
    const rows = [HEADER, [5.1, "a"], [5.1, "b"], [7, "c"], [123456789012, 45000]];
    const workbook = styledXlsx(rows, (xml) =>
      style(style(style(xml, "A3", "twoDecimals"), "A4", "prefixed"), "B5", "date"),
    );
    expect(await texts(workbook)).toEqual({ "5.1": "a", "5.10": "b", "K-007": "c", 123456789012: "2023-03-15" });
  });

  it("with superscripts, and without what is struck out or hidden, which is named", async () => {
    const run = (font, text) => `<r><rPr>${font}</rPr><t>${text}</t></r>`;
    const rich =
      run('<strike val="0"/>', "Keep 2") +
      run('<vertAlign val="superscript"/>', "32") +
      run("", " for ") +
      run("<strike/>", "60") +
      run("", "15 days.");
    const workbook = styledXlsx([HEADER, ["A1", "RICH"], ["A2", "Old."], ["A3", "Unseen."]], (xml) =>
      style(xml, "B3", "struck").replace("<t>RICH</t>", rich).replace('<row r="4"', '$& hidden="1"'),
    );
    const { controls, omissions } = await read(workbook);
    expect(controls).toEqual([{ id: "A1", text: "Keep 2^32 for 15 days." }]);
    expect(omissions).toEqual([expect.stringMatching(/hidden: row 4/), expect.stringMatching(/struck out: rows 2, 3/)]);
  });

  it("from a visible column before a hidden one", async () => {
    const rows = [
      ["ID", "Text", "Requirement"],
      ["A1", "Old.", "New."],
    ];
    const workbook = styledXlsx(rows, (xml) =>
      xml.replace("<sheetData>", '<cols><col min="2" max="2" hidden="1"/></cols>$&'),
    );
    expect(await texts(workbook)).toEqual({ A1: "New." });
  });

  it("across merged rows, however large the range", async () => {
    const rows = [HEADER, ["A1", "One."], ["", "Two."], ["A2", "Both."], ["A3"]];
    const workbook = styledXlsx(rows, merging("A2:A3", "B4:B5", "C1:XFD1048576"));
    expect(await texts(workbook)).toEqual({ A1: "One.\nTwo.", A2: "Both.", A3: "Both." });
  });

  it("or named, if they are formulas that were never calculated", async () => {
    const workbook = styledXlsx(
      [
        [...HEADER, "Title"],
        ["A1", "Lock.", 7],
      ],
      (xml) => xml.replace("<v>7</v>", "<f>A2</f>"),
    );
    expect((await read(workbook)).omissions).toEqual([expect.stringMatching(/formulas with no result/)]);
  });

  it("whatever prefix the XML has", async () =>
    expect(await texts(styledXlsx([HEADER, ["A1", "Lock."]], (xml) => xml.replace(/<(\/?)/g, "<$1x:")))).toEqual({
      A1: "Lock.",
    }));
});

describe("layouts", () => {
  it.each(
    Object.entries({
      "a row counter": "No.,Control Ref,Requirement\n1,K-1,Lock.\n2,K-2,Ring.",
      "a counter called ID": "ID,Ref #,Requirement\n1,K-1,Lock.\n2,K-2,Ring.",
      "longer headers": "Acme #,Acme Control Description (EN)\nK-1,Lock.\nK-2,Ring.",
      "ids under any header": "Group,Safeguard,Description\n1,K-1,Lock.\n1,K-2,Ring.",
      "two header rows": "ID,Control,,Test\n,Name,Description,Description\nK-1,a,Lock.,Try.\nK-2,b,Ring.,Hear.",
      "heading rows": "ID,Text\nK,Keys\nK-1,Lock.\nK-2,Ring.",
      "a heading with no id": "ID,Text\n,Keys\nK-1,Lock.\nK-2,Ring.",
      "text below its title": "ID,Title,Text\nK-1,Locks,\n,,Lock.\nK-2,Bells,Ring.",
      "a footer": "ID,Title,Text\nK-1,a,Lock.\nK-2,b,Ring.\n,,All rights reserved.",
      "a withdrawn status": "ID,Text,Status\nK-1,Lock.,\nK-2,Ring.,\nK-3,Knock.,Withdrawn",
    }),
  )("are recognised: %s", async (_, csv) => expect(await texts(csv)).toEqual({ "K-1": "Lock.", "K-2": "Ring." }));

  it("keep a control that only opens with the word of a withdrawal", async () =>
    expect(await texts("id,text\nK-1,Deleted files are wiped.\nK-2,Reserved: ports shall be shut.")).toEqual({
      "K-1": "Deleted files are wiped.",
      "K-2": "Reserved: ports shall be shut.",
    }));

  it("never take a family's name for the text", () =>
    expect(read("ID,Security Control,Details\n1,Network,Lock.\n2,Network,Ring.")).rejects.toMatchObject({
      fields: { setting: "columns" },
    }));
});

describe("the user's choice", () => {
  const german = "Katalog\nKennung;Anforderung, lang\nK-1;Sperren.\nK-2;Läuten.";
  const expected = { "K-1": "Sperren.", "K-2": "Läuten." };

  it("is offered by a refusal", () =>
    expect(read(german)).rejects.toMatchObject({
      fields: { setting: "columns", choices: ["Kennung", "Anforderung, lang"] },
    }));

  it("names columns by header or by letter, with or without a header row", async () => {
    expect(await texts(german, { columns: { id: "kennung", text: "Anforderung, lang" } })).toEqual(expected);
    expect(await texts(german, { columns: { id: "A", text: "B" } })).toEqual(expected);
    expect(await texts("K-1;Sperren.\nK-2;Läuten.", { columns: { id: "A", text: "B" } })).toEqual(expected);
  });

  it("splits a table with no header by the separator that its rows share", async () =>
    expect(await texts("K-1\tOne, two, three.\nK-2\tFour.", { columns: { id: "A", text: "B" } })).toEqual({
      "K-1": "One, two, three.",
      "K-2": "Four.",
    }));

  it("numbers the rows of a table that has no ids", async () =>
    expect(await texts("Requirement\nLock.\nRing.", { columns: { id: "" } })).toEqual({ C01: "Lock.", C02: "Ring." }));

  it("settles which of two sheets is meant", async () => {
    const workbook = xlsx({ Old: [HEADER, ["A1", "Lock."]], New: [HEADER, ["A1", "Bolt."]] });
    const refusal = { fields: { setting: "sheet", choices: ["Old", "New"] } };
    await expect(read(workbook)).rejects.toMatchObject(refusal);
    await expect(read(workbook, { sheet: ["Neu"] })).rejects.toMatchObject(refusal);
    expect(await texts(workbook, { sheet: ["new"] })).toEqual({ A1: "Bolt." });
  });
});

it.runIf(hasShared()).each([
  ["xlsx-number-formatted-ids/input.xlsx", ["5.9", "5.10", "5.11"]],
  ["xlsx-merged-id-rows/input.xlsx", ["K-1", "K-2"]],
  ["xlsx-ref-id-header/input.xlsx", ["K.1", "K.2"]],
  ["xlsx-cis-layout/input.xlsx", ["1.1", "1.2"]],
  ["xlsx-ccm-layout/input.xlsx", ["K&L-01", "K&L-02"]],
  ["xlsx-second-sheet-stops-all/input.xlsx", ["K-1", "K-2"]],
  ["csv-withdrawn-no-bracket/input.csv", ["K-1"]],
  ["csv-windows-1252/input.csv", ["K-1"]],
])("reads %s", async (name, ids) =>
  expect((await readCatalog(shared("cases/files", name))).controls.map(({ id }) => id)).toEqual(ids),
);

it("gives each control the lines of the rows that its merged id spans", () =>
  fc.assert(
    fc.asyncProperty(fc.array(fc.integer({ min: 1, max: 4 }), { minLength: 1, maxLength: 6 }), async (heights) => {
      const [rows, ranges, expected] = [[HEADER], [], {}];
      for (const [n, height] of heights.entries()) {
        const lines = Array.from({ length: height }, (_, line) => `Lock door ${n} on day ${line}.`);
        ranges.push(`A${rows.length + 1}:A${rows.length + height}`);
        rows.push(...lines.map((line, index) => [index === 0 ? `K-${n}` : "", line]));
        expected[`K-${n}`] = lines.join("\n");
      }
      expect(await texts(styledXlsx(rows, merging(...ranges)))).toEqual(expected);
    }),
    { numRuns: 30 },
  ));
