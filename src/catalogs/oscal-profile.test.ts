import { join } from "node:path";
import { expect, it } from "vitest";
import { scratch } from "../../test/support/scratch.js";
import { readCatalog } from "./read-catalog.js";

const control = (id, more) => ({
  id,
  params: [{ id: `${id}_p`, label: "a time" }],
  parts: [{ id: `${id}_s`, name: "statement", prose: `Wait {{ insert: param, ${id}_p }}.` }],
  ...more,
});
const catalog = (title, ...controls) => JSON.stringify({ catalog: { metadata: { title }, controls } });
const profile = (imports, more) => JSON.stringify({ profile: { imports, ...more } });
const taking = (href, ...ids) => ({ href, "include-controls": [{ "with-ids": ids }] });
const all = (href) => ({ href, "include-all": {} });

const FILES = {
  "nist/full.json": catalog(
    "Full",
    control("a-1"),
    control("a-2"),
    control("a-3", { props: [{ name: "status", value: "withdrawn" }] }),
  ),
  "other.json": catalog("Other", control("b-1"), control("a-1")),
  "low.json": profile([taking("#u", "a-1")], {
    "back-matter": { resources: [{ uuid: "u", rlinks: [{ href: "nist/full.xml" }, { href: "nist/full.json" }] }] },
    modify: { "set-parameters": [{ "param-id": "a-1_p", values: ["an hour"] }] },
  }),
};

function read(content, given) {
  const folder = scratch({ ...FILES, "p.json": content });
  return readCatalog(join(folder, "p.json"), { catalog: given && join(folder, given) });
}
const texts = async (...args) => (await read(...args)).controls.map(({ id, text }) => `${id} ${text}`);

it("resolves a profile of a profile through its links, whether or not the catalogue is given", async () => {
  expect(await texts(profile([all("low.json")]))).toEqual(["a-1 Wait an hour."]);
  expect(await texts(profile([all("low.json")]), "nist/full.json")).toEqual(["a-1 Wait an hour."]);
});

it("does not take a whole catalogue for a baseline that it cannot find", async () => {
  const content = profile([all("https://127.0.0.1/moderate.json")]);
  await expect(read(content, "nist/full.json")).rejects.toThrow(/imports moderate.json.*may have different ones/);
  expect(await texts(content, "low.json")).toEqual(["a-1 Wait an hour."]);
});

it("finds beside the profile what an address names", async () =>
  expect(await texts(profile([all("https://127.0.0.1/x/low.json")]))).toEqual(["a-1 Wait an hour."]));

it("joins several catalogues, and refuses an id that two of them use unless the first is to be used", async () => {
  expect(await texts(profile([all("low.json"), taking("other.json", "b-1"), taking("nist/full.json", "a-1")]))).toEqual(
    ["a-1 Wait an hour.", "b-1 Wait {a time}."],
  );
  const clashing = [all("low.json"), all("other.json")];
  await expect(read(profile(clashing))).rejects.toThrow(/"a-1" is at both/);
  expect(await texts(profile(clashing, { merge: { combine: { method: "use-first" } } }))).toHaveLength(2);
});

it("names an unknown parameter, control or part, a withdrawn control and an ignored part", async () => {
  const modify = {
    "set-parameters": [{ "param-id": "typo_p", values: ["1"] }],
    alters: [
      { "control-id": "z-9" },
      { "control-id": "a-1", adds: [{ "by-id": "nowhere" }, { parts: [{ name: "local-rule", prose: "Bow." }] }] },
    ],
  };
  const { omissions } = await read(profile([taking("nist/full.json", "a-1", "a-3")], { modify }));
  for (const name of ["typo_p", "z-9", "nowhere", "a-3", "local-rule"]) expect(omissions.join()).toContain(`"${name}"`);
});

it("refuses profiles that import each other", () =>
  expect(read(profile([all("p.json")]))).rejects.toThrow(/circular import/));
