import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { xlsx } from "../../test/support/office.js";
import { saved } from "../../test/support/saved.js";
import { csvText } from "./csv-text.js";
import { cellOf, readTable, tablesIn } from "./table.js";

const wanted = { columns: { id: ["control id"], text: ["description"] }, required: ["id", "text"] } as const;

async function pairs(content, name = "table.csv") {
  const table = await readTable(saved(name, content), wanted);
  return table.rows.map((row) => [cellOf(table, row, "id"), cellOf(table, row, "text")]);
}

const CLEAN = [
  ["5.1", "Lock, then warn"],
  ["5.10", "Café"],
];
const CSV = 'id,text\n5.1,"Lock, then warn"\n5.10,Café\n';

describe("a table", () => {
  it.each(
    Object.entries({
      commas: CSV,
      semicolons: "id;text\n5.1;Lock, then warn\n5.10;Café",
      "a byte-order mark": `\ufeff${CSV}`,
      "tabs, in UTF-16": Buffer.from("\ufeffid\ttext\r\n5.1\tLock, then warn\r\n5.10\tCafé\r\n", "utf16le"),
      "mixed line ends": 'id,text\r\n5.1,"Lock, then warn"\n5.10,Café\r',
      "aliases in capitals": CSV.replace("id,text", " CONTROL_ID , Description"),
      "a title with other separators": "sep=;\nControls, as of May, draft\n\nid;text\n5.1;Lock, then warn\n5.10;Café",
      "empty rows and columns": ',,\n,id,text,,\n,,,,\n,5.1,"Lock, then warn",,\n\n,5.10,Café\n\n',
      "a repeated header": CSV.replace("5.10", "id,text\n5.10"),
      "a workbook with a cover": xlsx({
        Cover: [["Controls"]],
        List: [["Title"], [], ["ID", "Text"], [5.1, CLEAN[0][1]], CLEAN[1]],
      }),
    }),
  )("reads alike with %s", async (_, content) => expect(await pairs(content)).toEqual(CLEAN));

  it("numbers rows as a spreadsheet does", async () => {
    const { rows } = await readTable(saved("t.csv", 'Title\nid,text\n\na,"two\nlines"\nb,x'), wanted);
    expect(rows.map(({ number }) => number)).toEqual([4, 5]);
  });

  it("lists the columns found and wanted", () =>
    expect(pairs("My list\nname;owner\na;b")).rejects.toThrow(/"id" .* and "text" .* but has "name", "owner"/));

  it.each([
    ["id,text\na,one\nb,two, three", /row 3 has 3 cells under 2 headers/],
    ['id,text\na,one\nb,"two\nc,three', /row 3: a quotation mark/],
    ["id,text,Text\na,b,c", /two columns called "text"/],
  ])("names what is ambiguous in %j", (content, message) => expect(pairs(content)).rejects.toThrow(message));

  it("refuses a workbook whose grid would exhaust memory", async () => {
    const corner = xlsx({ Sheet: '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>' });
    await expect(pairs(corner)).rejects.toThrow(/reaches cell XFD1048576/);
  });

  it("refuses a header so wide that its short rows would exhaust memory", () =>
    expect(pairs(`id,text${",x".repeat(5000)}\n${"a,b\n".repeat(3000)}`)).rejects.toThrow(/limit of 10 million cells/));

  it("gives back what a CSV export wrote, formulas included", () => {
    const cell = fc
      .tuple(fc.constantFrom("=", "+", "-", "@", "a", '"'), fc.string({ unit: fc.constantFrom(..."ab ,;\t\n\"'=") }))
      .map((parts) => parts.join("").trim());
    return fc.assert(
      fc.asyncProperty(fc.array(fc.tuple(cell, cell)), async (rows) => {
        const {
          tables: [table],
        } = await tablesIn({ name: "t", bytes: Buffer.from(csvText([["id", "text"], ...rows])) }, wanted);
        expect(table.rows.map(({ cells }) => cells)).toEqual(rows);
      }),
    );
  });
});
