import fc from "fast-check";
import { expect, test } from "vitest";
import { groupBy } from "../../src/domain/collections.js";
import { openingFilters } from "./filters.js";
import { layOut } from "./layout.js";

// Browsers have it, and Node 20 has not.
Map.groupBy ??= groupBy;

const CONTROLS = ["A", "B", "C"];

const queues = fc
  .array(
    fc.record({
      control: fc.constantFrom(...CONTROLS),
      status: fc.constantFrom("open", "open", "accepted", "rejected"),
      section: fc.constantFrom("main", "variant"),
    }),
    { minLength: 1, maxLength: 30 },
  )
  .map((rows) =>
    rows.map((row, at) => ({
      ...row,
      controls: [row.control],
      id: `${row.control}#${at}`,
      support: { yes: 1, cast: 1 },
    })),
  );

function layoutOf(rows, filters, arrangement = {}) {
  const material = {
    rows,
    rowNamed: (id) => rows.find((row) => row.id === id),
    scoreOf: () => 0,
    controls: CONTROLS.map((id) => ({ id })),
    sections: ["main", "variant"],
  };
  return layOut(material, { filters: { ...openingFilters(0), ...filters }, held: new Map(), ...arrangement });
}

const idsOf = ({ shown }) => shown.map(({ row }) => row.id);

test("no re-ranking moves the selected candidate in the list, or any above it", () => {
  const reranked = queues.chain((rows) =>
    fc.tuple(fc.constant(rows), fc.shuffledSubarray(rows, { minLength: rows.length })),
  );
  fc.assert(
    fc.property(reranked, fc.boolean(), fc.nat(), ([rows, shuffled], grouped, pick) => {
      const { shown } = layoutOf(rows, { grouped });
      const above = shown.slice(0, (pick % (shown.length || 1)) + 1);
      const held = new Map(above.map(({ row, section }) => [row.id, section]));
      const after = layoutOf(shuffled, { grouped }, { held, selected: above.at(-1)?.row.id });
      expect(idsOf(after).slice(0, above.length)).toEqual([...held.keys()]);
    }),
  );
});

test("a depth counts what is read, and every unread candidate is either shown or in a fold", () => {
  fc.assert(
    fc.property(queues, fc.integer({ min: 1, max: 30 }), (rows, value) => {
      const unread = rows.filter(({ status }) => status === "open").length;
      const { shown, folded, reach } = layoutOf(rows, { depth: { by: "items", value } });
      expect(shown.length).toBe(Math.min(unread, Math.max(0, value - (rows.length - unread))));
      expect([shown.length + folded, reach.toRead]).toEqual([unread, shown.length]);
    }),
  );
});

test.each([{ element: "E1" }, { threat: "T1" }, { severity: "high" }])("a depth counts only what passes %j", (only) => {
  fc.assert(
    fc.property(queues, fc.integer({ min: 1, max: 30 }), (queue, value) => {
      const rows = queue.map((row, at) => ({
        ...row,
        elements: [`E${at % 2}`],
        threats: [`T${at % 3}`],
        severity: at % 4 === 0 ? "high" : "low",
      }));
      const { shown, reach } = layoutOf(rows, { ...only, depth: { by: "items", value } });
      expect(reach.toRead).toBe(shown.length);
    }),
  );
});
