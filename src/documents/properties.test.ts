import { deflateRawSync } from "node:zlib";
import fc from "fast-check";
import { dump } from "js-yaml";
import Papa from "papaparse";
import { describe, expect, it } from "vitest";
import writeXlsxFile from "write-excel-file/node";
import { cli } from "../../test/support/cli.js";
import { anyDamage, readOrRefused } from "../../test/support/damage.js";
import { png, read, textRead } from "../../test/support/documents.js";
import { pdf } from "../../test/support/office.js";
import { anyPhrase, each, escaped, outlineOf, pdfOf, phraseOf, WRITERS } from "../../test/support/outline.js";
import { saved } from "../../test/support/saved.js";
import { FEW_RUNS } from "../../test/support/seed.js";

const linesIn = (text) => text.split("\n").filter(Boolean);
const byHeading = (passages) => Object.fromEntries(passages.map(({ heading, text }) => [heading, linesIn(text)]));
const rowLine = (cells) => `| ${cells.join(" | ")} |`;

const survivesDamage = (name, original) =>
  fc.assert(
    fc.asyncProperty(original.chain(anyDamage), async (bytes) => {
      const description = await readOrRefused(() => read(name, bytes));
      const texts = description?.passages.map(({ text }) => text) ?? [];
      expect(texts.filter((text) => !text.trim() || /undefined|\[object /.test(text))).toEqual([]);
    }),
    FEW_RUNS,
  );

describe.each(Object.entries(WRITERS))("any document in %s", (name, write) => {
  it("gives each heading its paragraphs, items and rows, in order", () =>
    fc.assert(
      fc.asyncProperty(outlineOf(anyPhrase), async (sections) => {
        const expected = sections.map(({ heading, paragraphs, items, table }) => [
          heading,
          [...paragraphs, ...items.map((text) => `- ${text}`), ...table.map(rowLine)],
        ]);
        expect(byHeading((await read(name, write(sections))).passages)).toEqual(Object.fromEntries(expected));
      }),
      FEW_RUNS,
    ));

  it("is read or refused when it is damaged", () => survivesDamage(name, outlineOf(anyPhrase).map(write)));
});

describe("any PDF", () => {
  // A heading is known by being larger than most of the text, so most of the text must be body.
  const outline = outlineOf(phraseOf(["ledger", "kiosk", "TLS", "R&D", "a<b", "(new)"])).map((sections) =>
    sections.map((section) => ({
      ...section,
      paragraphs: [...section.paragraphs, `${section.heading} is described here.`],
    })),
  );

  it("gives each page its heading and paragraphs", () =>
    fc.assert(
      fc.asyncProperty(outline, async (sections) => {
        const { passages } = await read("a.pdf", pdfOf(sections));
        expect(passages.map(({ page, heading, text }) => [page, heading, linesIn(text)])).toEqual(
          sections.map(({ heading, paragraphs }, index) => [index + 1, heading, paragraphs]),
        );
      }),
      FEW_RUNS,
    ));

  // Of one page, since the test runner itself reports what pdf.js leaves unhandled. The next test covers that.
  it("is read or refused when it is damaged", () =>
    survivesDamage(
      "a.pdf",
      outline.map(([first]) => pdfOf([first])),
    ));

  it("is refused, and does not end the process, when several pages are damaged", async () => {
    const broken = pdf([[], [], []]).replace(/\/Contents (8|10) 0 R>>/g, (entry) =>
      "/Contents [".padEnd(entry.length, "["),
    );
    const { stderr } = await cli(["describe", saved("a.pdf", broken)]);
    expect(stderr).toMatch(/^[^\n]*a\.pdf is not valid PDF[^\n]*\n$/);
  });
});

const workbook = (rows) => writeXlsxFile(rows.map((row) => row.map((value) => ({ value })))).toBuffer();

describe.each([
  ["a.csv", (rows) => Papa.unparse(rows)],
  ["b.csv", (rows) => `\ufeff${Papa.unparse(rows, { delimiter: ";", quotes: true })}`],
  ["a.tsv", (rows) => Papa.unparse(rows, { delimiter: "\t" })],
  ["a.xlsx", workbook],
])("any table in %s", (name, write) => {
  const cell = fc.oneof(anyPhrase, phraseOf(["one,", "two;", '"three"']));
  const table = fc.array(fc.tuple(cell, cell, cell), { minLength: 2, maxLength: 5 });

  it("gives its rows", () =>
    fc.assert(
      fc.asyncProperty(table, async (rows) => {
        expect(linesIn(await textRead(name, await write(rows)))).toEqual(rows.map(rowLine));
      }),
      FEW_RUNS,
    ));

  it("is read or refused when it is damaged", async () =>
    survivesDamage(name, fc.constant(await write(fc.sample(table, 1)[0]))));
});

it("splits a .tsv at its tabs, although its semicolons would give as regular a table", async () =>
  expect(await textRead("a.tsv", "a; b\tc; d\ne; f; g\th")).toBe("| a; b | c; d |\n| e; f; g | h |"));

describe.each([
  ["a.yaml", (data) => dump(data)],
  ["a.json", (data) => JSON.stringify(data, null, 2)],
  ["a.mmd", (data) => `graph TD\n${dump(data)}`],
  ["a.puml", (data) => `@startuml\n${dump(data)}@enduml`],
])("any indented text in %s", (name, write) => {
  const branch = (leaf) => fc.dictionary(anyPhrase, leaf, { minKeys: 1, maxKeys: 5 });
  const text = branch(branch(branch(anyPhrase))).map(write);

  it("keeps every line, and adds none", () =>
    fc.assert(
      fc.asyncProperty(text, async (written) => {
        const trimmed = (whole) => new Set(linesIn(whole).map((line) => line.trim()));
        expect(trimmed(await textRead(name, written))).toEqual(trimmed(written));
      }),
      FEW_RUNS,
    ));

  it("is read or refused when it is damaged", () => survivesDamage(name, text));
});

function drawio({ names, flows }) {
  const shapes = each(
    names,
    (name, n) =>
      `<mxCell id="n${n}" value="${escaped(name)}" vertex="1" parent="1"><mxGeometry x="${200 * n}" y="0" width="90" height="90"/></mxCell>`,
  );
  const arrows = each(
    flows,
    ({ from, to, label }, n) =>
      `<mxCell id="f${n}" value="${escaped(label)}" edge="1" parent="1" source="n${from}" target="n${to}"/>`,
  );
  return `<mxGraphModel><root><mxCell id="0"/><mxCell id="1" parent="0"/>${shapes}${arrows}</root></mxGraphModel>`;
}
const compressed = (graph) =>
  `<mxfile><diagram name="Flows">${deflateRawSync(encodeURIComponent(drawio(graph))).toString("base64")}</diagram></mxfile>`;

function threatDragon({ names, flows }) {
  const threats = [{ title: "Sniffing", description: "Cards leak.", severity: "High", status: "Open" }];
  const cells = [
    ...names.map((name, n) => ({
      id: `n${n}`,
      position: { x: 200 * n, y: 0 },
      size: { width: 90, height: 90 },
      data: { type: "tm.Process", name, threats },
    })),
    ...flows.map(({ from, to, label }, n) => ({
      id: `f${n}`,
      source: { cell: `n${from}` },
      target: { cell: `n${to}` },
      data: { type: "tm.Flow", name: label },
    })),
  ];
  return JSON.stringify({ summary: { title: "Shop" }, detail: { diagrams: [{ title: "Flows", cells }] } });
}

const openThreatModel = ({ names, flows }) => ({
  otmVersion: "0.2.0",
  project: { name: "Shop" },
  trustZones: [{ id: "z", name: "Office", risk: { trustRating: 10 } }],
  components: names.map((name, n) => ({
    id: `n${n}`,
    name,
    type: "service",
    parent: { trustZone: "z" },
    threats: [{ threat: "t" }],
  })),
  dataflows: flows.map(({ from, to, label }, n) => ({
    id: `f${n}`,
    name: label,
    source: `n${from}`,
    destination: `n${to}`,
  })),
  threats: [{ id: "t", name: "Sniffing", risk: { likelihood: 50, impact: 100 } }],
});

describe.each([
  ["a.drawio", drawio],
  ["compressed.drawio", compressed],
  ["a.drawio.svg", (graph) => `<svg content="${escaped(compressed(graph))}"/>`],
  ["dragon.json", threatDragon],
  ["a.otm", (graph) => dump(openThreatModel(graph))],
  ["otm.json", (graph) => JSON.stringify(openThreatModel(graph))],
])("any diagram in %s", (name, write) => {
  const anyGraph = fc.uniqueArray(anyPhrase, { minLength: 2, maxLength: 5 }).chain((names) => {
    const end = fc.nat(names.length - 1);
    const flow = fc.record({ from: end, to: end, label: anyPhrase }).filter(({ from, to }) => from !== to);
    return fc.record({ names: fc.constant(names), flows: fc.array(flow, { minLength: 1, maxLength: 5 }) });
  });

  it("gives its elements, and the flows between them", () =>
    fc.assert(
      fc.asyncProperty(anyGraph, async (graph) => {
        const [{ elements, flows }] = (await read(name, write(graph))).drawings;
        const at = (id) => elements.findIndex((element) => element.id === id);
        expect({
          names: elements.map(({ name }) => name),
          flows: flows.map(({ from, to, label }) => ({ from: at(from), to: at(to), label })),
        }).toEqual(graph);
      }),
      FEW_RUNS,
    ));

  it("is read or refused when it is damaged", () => survivesDamage(name, anyGraph.map(write)));
});

it.each([
  ["a.png", png("red")],
  [
    "a.svg",
    '<svg xmlns="http://www.w3.org/2000/svg" width="200" height="200"><text x="1em" font-size="2em">A</text></svg>',
  ],
])("a damaged %s is read or refused", (name, content) => survivesDamage(name, fc.constant(content)));
