import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { damaged, readOrRefused } from "../../../test/support/damage.js";
import { paintedPdf, textRead } from "../../../test/support/documents.js";
import { each } from "../../../test/support/outline.js";
import { FEW_RUNS } from "../../../test/support/seed.js";

const at = (x, y, text) => (text ? `BT /F 10 Tf ${x} ${y} Td (${text}) Tj ET ` : "");
const line = (x0, y0, x1, y1) => `${x0} ${y0} m ${x1} ${y1} l S `;
const PROSE = at(50, 750, "The kennel keeps its bookings in one database.");
const word = fc.constantFrom("Read", "mail relay", "TLS", "R&D", "15 min", "a<b", "443");

const linesRead = async (content, annotations) =>
  (await textRead("a.pdf", paintedPdf(PROSE + content, annotations))).split("\n").filter(Boolean).slice(1);

const survivesDamage = (source, read) =>
  fc.assert(
    fc.asyncProperty(source.chain(damaged), async (text) => {
      expect(String((await readOrRefused(() => read(text))) ?? "")).not.toMatch(/undefined|NaN|\[object /);
    }),
    FEW_RUNS,
  );

describe.each(["ruled", "aligned"])("any %s table", (kind) => {
  // Without rules, a row needs two cells to be told from a line of text.
  const anyRows = fc.integer({ min: 2, max: 5 }).chain((columns) => {
    const cells = (cell) => fc.array(cell, { minLength: columns, maxLength: columns });
    const row = cells(fc.option(word, { nil: "" })).filter((texts) => texts.filter(Boolean).length > 1);
    return fc
      .tuple(cells(word.map((text) => `Of ${text}`)), fc.array(row, { minLength: 1, maxLength: 5 }))
      .map(([head, body]) => [head, ...body]);
  });
  const anyTable = fc.record({
    rows: anyRows,
    width: fc.integer({ min: 95, max: 105 }),
    height: fc.integer({ min: 16, max: 30 }),
  });

  function drawn({ rows, width, height }) {
    const [x, y] = [(column) => 45 + column * width, (row) => 720 - row * height];
    const texts = each(rows, (cells, row) => each(cells, (text, column) => at(x(column) + 5, y(row) - 12, text)));
    const across = each([...rows, 0], (_, row) => line(x(0), y(row), x(rows[0].length), y(row)));
    const down = each([...rows[0], 0], (_, column) => line(x(column), y(0), x(column), y(rows.length)));
    return kind === "ruled" ? across + down + texts : texts;
  }

  it("keeps each cell in its row and column", () =>
    fc.assert(
      fc.asyncProperty(anyTable, async (table) => {
        expect(await linesRead(drawn(table))).toEqual(table.rows.map((cells) => `| ${cells.join(" | ")} |`));
      }),
      FEW_RUNS,
    ));

  it("is read or refused when it is damaged", () => survivesDamage(anyTable.map(drawn), linesRead));
});

describe("any form", () => {
  const button = (state) => `/AS/${state}/AP<</N<</Yes 4 0 R>>>>`;
  const anyField = fc.oneof(
    word.map((text) => ({ entries: `/FT/Tx/V(${text})`, shown: text })),
    word.map((text) => ({ entries: `/FT/Ch/Ff 131072/Opt[[(1)(Other)][(2)(${text})]]/V(2)`, shown: text })),
    fc.constantFrom(
      { entries: `/FT/Btn/V/Yes${button("Yes")}`, shown: "☒" },
      { entries: `/FT/Btn/V/Off${button("Off")}`, shown: "☐" },
      { entries: `/FT/Btn/Ff 32768/V/Yes${button("Yes")}`, shown: "☒" },
      { entries: `/FT/Btn/Ff 32768/V/No${button("Off")}`, shown: "☐" },
      { entries: "/FT/Tx", shown: "" },
      { entries: "/FT/Tx/Ff 8192/V(a password)", shown: "" },
      { entries: "/FT/Tx/F 2/V(hidden)", shown: "" },
      { entries: "/FT/Tx/F 32/V(not for the screen)", shown: "" },
    ),
  );
  const anyFields = fc.array(anyField, { minLength: 1, maxLength: 6 });
  const labels = each([0, 1, 2, 3, 4, 5], (n) => at(50, 700 - 30 * n, `Question ${"ABCDEF"[n]}:`));
  const widgets = (fields) =>
    each(
      fields,
      ({ entries }, n) => `<</Subtype/Widget/T(f${n})/Rect[120 ${697 - 30 * n} 200 ${711 - 30 * n}]${entries}>>`,
    );

  it("gives each label the value that is shown beside it", () =>
    fc.assert(
      fc.asyncProperty(anyFields, async (fields) => {
        const answers = (await linesRead(labels, widgets(fields)))
          .join(" ")
          .split(/Question .:/)
          .slice(1);
        expect(answers.slice(0, fields.length).map((text) => text.trim())).toEqual(fields.map(({ shown }) => shown));
      }),
      FEW_RUNS,
    ));

  it("is read or refused when it is damaged", () =>
    survivesDamage(anyFields.map(widgets), (annotations) => linesRead(labels, annotations)));
});
