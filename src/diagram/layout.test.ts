import fc from "fast-check";
import { expect, test } from "vitest";
import { ELEMENT_KINDS, neighbourhood } from "../domain/system-model.js";
import { layOut } from "./layout.js";
import { svgOf } from "./svg.js";

const element = (id, fields = {}) => ({
  id,
  name: id,
  otherNames: [],
  kind: "role",
  zone: "",
  passages: [],
  ...fields,
});
const flow = (from, to, label = "data") => ({ id: `${from}${to}${label}`, from, to, label, passages: [] });

const overlap = (a, b) => a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
const touches = (box, point) => overlap(box, { x: point.x - 1, y: point.y - 1, width: 2, height: 2 });

const models = fc
  .array(fc.record({ kind: fc.constantFrom(...ELEMENT_KINDS), zone: fc.constantFrom("", "DMZ", "Office", "Cloud") }), {
    minLength: 1,
  })
  .chain((given) => {
    const elements = given.map((fields, index) => element(`E${index}`, fields));
    const end = fc.constantFrom(...elements.map(({ id }) => id));
    const flows = fc.array(fc.tuple(end, end, fc.constantFrom("", "orders over TLS")).map((parts) => flow(...parts)));
    return fc.record({ elements: fc.constant(elements), flows });
  });

test("elements lie apart and in their own zones, and each arrow runs from its source to its target", async () => {
  const holds = async (model) => {
    const { nodes, zones, arrows } = await layOut(model);
    const boxOf = (id) => nodes.find((node) => node.element.id === id);
    expect(nodes).toHaveLength(model.elements.length);
    expect(arrows.flatMap(({ flows }) => flows)).toHaveLength(model.flows.length);
    for (const node of nodes) {
      expect(nodes.filter((other) => overlap(node, other))).toEqual([node]);
      const around = zones.filter((zone) => overlap(node, zone));
      expect(around.map(({ name }) => name).join()).toBe(node.element.zone);
    }
    for (const { flows, points } of arrows) {
      expect(touches(boxOf(flows[0].from), points[0])).toBe(true);
      expect(touches(boxOf(flows[0].to), points.at(-1))).toBe(true);
    }
  };
  await fc.assert(fc.asyncProperty(models, holds), { numRuns: 25 });
}, 60_000);

test("a neighbourhood holds one element's own flows", () => {
  const model = { elements: ["A", "B", "C"].map((id) => element(id)), flows: [flow("A", "B"), flow("B", "C")] };
  expect(neighbourhood(model, "A")).toEqual({ elements: model.elements.slice(0, 2), flows: [model.flows[0]] });
});

test("text stays text", async () => {
  const hostile = '<script>"&\u0000';
  const elements = [element("A", { name: hostile, zone: hostile }), element("B")];
  const svg = svgOf(await layOut({ elements, flows: [flow("A", "B", hostile)] }));
  expect(svg).toContain("&lt;script&gt;&quot;&amp;<");
  expect(svg).not.toContain("<script");
  expect(svg).not.toContain("\u0000");
});

test("a model with too many flows is refused", async () => {
  const flows = Array.from({ length: 151 }, (_, index) => flow("A", "B", String(index)));
  await expect(layOut({ elements: [element("A"), element("B")], flows })).rejects.toThrow("at most 150 flows");
});
