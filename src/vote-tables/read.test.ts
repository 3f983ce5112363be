import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import writeXlsxFile from "write-excel-file/node";
import { scratch } from "../../test/support/scratch.js";
import { anyVoteTable } from "../../test/support/votes.js";
import { ReqfuseError } from "../domain/errors.js";
import { readVoteTable } from "./read.js";
import { writeRuns, writeVotes } from "./write.js";

function read(votes, runs?) {
  const folder = scratch({ votes, runs: runs ?? "" });
  return readVoteTable(join(folder, "votes"), { runsFile: runs && join(folder, "runs") });
}

const own = (id) => ({ id, model: id, configuration: id });
const TABLE = {
  candidates: ["x", "y", "z"],
  controls: ["5.1", "5.10", "5.10"],
  labels: Int8Array.of(1, 0, -1),
  runs: [own("a"), own("b")],
  votes: Int8Array.of(1, -1, 0, 1, 1, 0),
};
const WIDE = "candidate,control,label,a,b\nx,5.1,valid,1,\ny,5.10,hallucinated,0,1\nz,5.10,,1,0\n";

test.each([
  ["a wide table", WIDE],
  ["tabs, under a title", `Our votes\n\n${WIDE.replaceAll(",", "\t")}`],
  [
    "other spellings",
    "ID;Control;Label;a;b;Notes\nx;5.1;Accepted;TRUE;NA;so\ny;5.10;0;no;X;\nz;5.10;deferred;1.0;0,0;\n",
  ],
  [
    "a data frame's row numbers",
    ",candidate,control,label,a,b\n0,x,5.1,valid,1,\n1,y,5.10,rejected,0,1\n2,z,5.10,,1,0",
  ],
  [
    "a long table",
    "candidate,run,vote,control,label\nx,a,1,5.1,valid\ny,a,0,5.10,\ny,b,1,,rejected\nz,b,0,5.10,\nz,a,1,,",
  ],
])("reads %s", async (_, text) => {
  expect(await read(text)).toEqual(TABLE);
});

test("reads a workbook", async () => {
  const cell = (text) => (/^[01]$/.test(text) ? Number(text) : text || null);
  const rows = WIDE.split("\n").map((line) => line.split(",").map(cell));
  expect(await read(await writeXlsxFile(rows).toBuffer())).toEqual(TABLE);
});

test("a long table may name the models, and may list only the yes votes", async () => {
  expect(await read("candidate,run,vote,model\nx,a,1,m\ny,b,1,m")).toMatchObject({
    runs: ["a", "b"].map((id) => ({ id, model: "m", configuration: "m" })),
    votes: Int8Array.of(1, 0, 0, 1),
  });
});

test("a runs file gives models and configurations, and lets other columns be", async () => {
  const { runs } = await read(
    "candidate,A,b,origin\nx,1,0,team",
    "run,configuration,model\nb,hot,m\na,base,m\nc,base,m",
  );
  expect(runs).toEqual([
    { id: "A", configuration: "base", model: "m" },
    { id: "b", configuration: "hot", model: "m" },
  ]);
});

test("a run that failed on a whole control is not taken for a sheet of ticks", async () => {
  expect((await read("candidate,control,a,b\nx,C1,1,\ny,C2,1,1")).votes).toEqual(Int8Array.of(1, -1, 1, 1));
});

test.each([
  ["candidate,a\nx,2", undefined, /row 2: the column "a" has "2"/],
  ["candidate,label,a\nx,maybe,1", undefined, /row 2: the column "label" has "maybe"/],
  ["candidate,evidence,a\nx,high,1", undefined, /evidence as a number/],
  ["candidate,a\nx,1\ny,0\nx,1", undefined, /rows 2 and 4: both are the candidate "x"/],
  ["candidate,a\n,1", undefined, /row 2.*Name the candidate/],
  ["candidate,a,a\nx,1,0", undefined, /two columns called "a"/],
  ["candidate,a,\nx,1,0", undefined, /no header/],
  ["candidate,label\nx,valid", undefined, /has no votes/],
  ["candidate,a", undefined, /no candidates/],
  ["name,a\nx,1", undefined, /"candidate".*"name", "a"/],
  ["candidate,a,b\nx,X,\ny,X,X", undefined, /An empty cell means a missing vote/],
  ["candidate,run\nx,a", undefined, /needs a "vote" column/],
  ["candidate,run,vote\nx,a,1\nx,a,0", undefined, /row 3.*another vote/],
  ["candidate,run,vote,label\nx,a,1,valid\nx,b,0,rejected", undefined, /row 3.*contradicts an earlier row/],
  [WIDE, "run,model\na,m", /does not list "b"/],
  [WIDE, "run,model\na,m\nb,m\na,n", /row 4.*listed twice/],
  [WIDE, "run,vendor\na,m\nb,m", /needs a "model" or a "configuration" column/],
])("refuses %j with %j", async (votes, runs, message) => {
  await expect(read(votes, runs)).rejects.toThrow(message);
});

test("reads back what the export writes", async () => {
  const tables = anyVoteTable().filter(({ votes }) => votes.includes(0));
  await fc.assert(
    fc.asyncProperty(tables, async (table) => {
      expect(await read(writeVotes(table), writeRuns(table))).toEqual(table);
    }),
    { numRuns: 30 },
  );
});

test("any jumble of cells is read whole, or refused in one line", async () => {
  const cell = fc.constantFrom("candidate", "run", "vote", "label", "model", "a", "b", "1", "0", "", '"', "__proto__");
  const line = fc.array(cell, { maxLength: 4 }).map((cells) => cells.join(","));
  await fc.assert(
    fc.asyncProperty(fc.array(line, { maxLength: 4 }), async (lines) => {
      const result = await read(`candidate,${lines.join("\n")}`).catch((error) => error);
      if (result instanceof ReqfuseError) expect(result.message).not.toContain("\n");
      else expect(result.votes).toHaveLength(result.candidates.length * result.runs.length);
    }),
  );
});
