import fc from "fast-check";
import { dump } from "js-yaml";
import Papa from "papaparse";
import { describe, expect, it } from "vitest";
import { anyDamage, readOrRefused } from "../../test/support/damage.js";
import { xlsx } from "../../test/support/office.js";
import { anyPhrase, each, escaped } from "../../test/support/outline.js";
import { saved } from "../../test/support/saved.js";
import { FEW_RUNS } from "../../test/support/seed.js";
import { readCatalog } from "./read-catalog.js";

const anyId = fc
  .tuple(fc.constantFrom("5.", "K-", "V1.2."), fc.integer({ min: 1, max: 20 }))
  .map((parts) => parts.join(""));
const anyControls = fc.uniqueArray(fc.record({ id: anyId, text: anyPhrase.map((text) => `${text} is locked.`) }), {
  minLength: 1,
  maxLength: 6,
  selector: ({ id }) => id,
});

const rows = (controls) => [["Our controls"], [], ["ID", "Text"], ...controls.map(({ id, text }) => [id, text])];
const oscal = (controls) => ({
  catalog: {
    metadata: { title: "Doors" },
    controls: controls.map(({ id, text }) => ({ id, parts: [{ id: `${id}_s`, name: "statement", prose: text }] })),
  },
});
const oscalXml = (controls) =>
  `<catalog><metadata><title>Doors</title></metadata>${each(controls, ({ id, text }) => `<control id="${id}"><part name="statement"><p>${escaped(text)}</p></part></control>`)}</catalog>`;
const asvs = (controls) => ({
  Requirements: [
    {
      Shortcode: "V1",
      Items: [{ Name: "Doors", Items: controls.map(({ id, text }) => ({ Shortcode: id, Description: text, L: "1" })) }],
    },
  ],
});
const masvs = (controls) => ({
  groups: [{ id: "G", controls: controls.map(({ id, text }) => ({ id, statement: text })) }],
});
const cycloneDx = (controls) => ({
  bomFormat: "CycloneDX",
  definitions: {
    standards: [
      { name: "Doors", requirements: controls.map(({ id, text }) => ({ "bom-ref": id, identifier: id, text })) },
    ],
  },
});

const survivesDamage = (name, original, options = {}) =>
  fc.assert(
    fc.asyncProperty(original.chain(anyDamage), async (bytes) => {
      const { controls = [] } = (await readOrRefused(() => readCatalog(saved(name, bytes), options))) ?? {};
      expect(
        controls.filter(({ id, text }) => !id.trim() || !text.trim() || /undefined|\[object /.test(id + text)),
      ).toEqual([]);
      expect(new Set(controls.map(({ id }) => id)).size).toBe(controls.length);
    }),
    FEW_RUNS,
  );

const read = async (name, content, options) =>
  (await readCatalog(saved(name, content), options)).controls.map(({ id, text }) => ({ id, text }));

describe.each([
  ["list.csv", (controls) => Papa.unparse(rows(controls), { delimiter: ";" })],
  ["list.xlsx", (controls) => xlsx({ Sheet: rows(controls) })],
  ["list.yaml", dump],
  ["oscal.json", (controls) => JSON.stringify(oscal(controls))],
  ["oscal.yaml", (controls) => dump(oscal(controls))],
  ["oscal.xml", oscalXml],
  ["asvs.json", (controls) => JSON.stringify(asvs(controls))],
  ["masvs.json", (controls) => JSON.stringify(masvs(controls))],
  ["cyclonedx.json", (controls) => JSON.stringify(cycloneDx(controls))],
])("any catalogue in %s", (name, write) => {
  it("gives its controls, in order", () =>
    fc.assert(
      fc.asyncProperty(anyControls, async (controls) => {
        expect(await read(name, write(controls))).toEqual(controls);
      }),
      FEW_RUNS,
    ));

  it("is read or refused when it is damaged", () =>
    survivesDamage(
      name,
      anyControls.map((controls) => write(controls)),
    ));
});

describe("any OSCAL profile", () => {
  const ids = ["k-1", "k-2", "k-3", "k-10"];
  const catalog = JSON.stringify({
    catalog: {
      metadata: { title: "Doors" },
      controls: ids.map((id) => ({
        id,
        params: [{ id: `${id}_p`, label: "a time" }],
        parts: [{ id: `${id}_s`, name: "statement", prose: `Wait {{ insert: param, ${id}_p }}.` }],
      })),
    },
  });
  const anyChoice = fc
    .record({ included: fc.subarray(ids), excluded: fc.subarray(ids), value: anyPhrase })
    .filter(({ included, excluded }) => included.some((id) => !excluded.includes(id)));
  const profile = ({ included, excluded, value }) =>
    JSON.stringify({
      profile: {
        imports: [
          {
            href: "full.json",
            "include-controls": [{ "with-ids": included }],
            "exclude-controls": [{ "with-ids": excluded }],
          },
        ],
        modify: { "set-parameters": ids.map((id) => ({ "param-id": `${id}_p`, values: [`${value} of ${id}`] })) },
      },
    });

  it("gives the controls that it includes and does not exclude, with its values", () =>
    fc.assert(
      fc.asyncProperty(anyChoice, async (choice) => {
        const kept = choice.included.filter((id) => !choice.excluded.includes(id));
        expect(await read("p.json", profile(choice), { catalog: saved("full.json", catalog) })).toEqual(
          kept.map((id) => ({ id, text: `Wait ${choice.value} of ${id}.` })),
        );
      }),
      FEW_RUNS,
    ));

  it("is read or refused when it is damaged", () =>
    survivesDamage("p.json", anyChoice.map(profile), { catalog: saved("full.json", catalog) }));
});
