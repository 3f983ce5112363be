import { join } from "node:path";
import fc from "fast-check";
import { strFromU8, unzipSync } from "fflate";
import { expect, test } from "vitest";
import { exportedBytes, sheetsIn } from "../../test/support/exported.js";
import { scratch } from "../../test/support/scratch.js";
import { awkwardText, sampleRequirement, sampleSpecification } from "../../test/support/specification.js";
import { readImport } from "../app/import/readers/read-import.js";
import { printable } from "../text/plain-text.js";
import { fingerprintOf } from "./fingerprint.js";

test("an untouched worksheet reads back with no decision and no change of wording", async () => {
  const texts = ["=1+1", "Two\nlines & <b>", "认证 [[time-out]]", "a ".repeat(2000).trim()];
  const requirements = texts.map((text, index) => sampleRequirement({ text, candidate: `5.10#${index}` }));
  const specification = sampleSpecification({ requirements });
  const folder = scratch({ "queue.xlsx": await exportedBytes("worksheet", specification) });
  const { project } = specification;
  expect(await readImport(join(folder, "queue.xlsx"), { controls: [] })).toEqual({
    kind: "worksheet",
    rows: requirements.map(({ candidate, text }, index) => ({
      row: index + 3,
      candidate,
      text,
      project,
      revision: 7,
      candidateKey: `key of ${candidate}`,
      fingerprint: fingerprintOf({ text }),
    })),
  });
});

test("any wording survives as it would be printed", async () => {
  const wordings = fc.sample(awkwardText, 300).map((text) => `(${text})`);
  const specification = sampleSpecification({ requirements: wordings.map((text) => sampleRequirement({ text })) });
  const { Queue } = await sheetsIn(await exportedBytes("worksheet", specification));
  expect(Queue.slice(2).map(([, , text]) => text)).toEqual(printable(wordings));
});

test("each row gives what a colleague needs to judge it", async () => {
  const { Queue } = await sheetsIn(await exportedBytes("worksheet", sampleSpecification()));
  const [, header, ...rows] = Queue;
  expect(Object.fromEntries(header.map((name, column) => [name, rows[2][column]]))).toMatchObject({
    Rank: 3,
    Votes: "0 of 6 runs",
    Flags: "Not in the description: employment",
    Control: "AC-2(1)",
    "Control text": expect.stringContaining("prove who they are"),
    "Cited passages": expect.stringContaining("kiosk.pdf, p. 4, Collection: “The recipient types"),
  });
});

test("the header is frozen, and every row offers the decisions in a list", async () => {
  const parts = unzipSync(await exportedBytes("worksheet", sampleSpecification()));
  const queue = strFromU8(parts["xl/worksheets/sheet1.xml"]);
  expect(queue).toMatch(/<pane ySplit="2"[^>]*state="frozen"/);
  expect(queue).toContain('sqref="D3:D5"><formula1>"accept,reject,defer,duplicate"</formula1>');
  expect(strFromU8(parts["xl/workbook.xml"])).toContain("'Queue'!$2:$2</definedName>");
});
