import { createServer } from "node:http";
import fc from "fast-check";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { damaged, readOrRefused } from "../../test/support/damage.js";
import { xlsx } from "../../test/support/office.js";
import { saved } from "../../test/support/saved.js";
import { readCatalog } from "./read-catalog.js";

const read = (name, content, options) => readCatalog(saved(name, content), options);
const texts = ({ controls }) => Object.fromEntries(controls.map(({ id, text }) => [id, text]));

const label = (value) => [{ name: "label", value }];
const statement = (prose, parts) => ({ id: "smt", name: "statement", prose, parts });

const OSCAL = JSON.stringify({
  catalog: {
    metadata: { title: "Doors", version: "2.0" },
    groups: [
      {
        id: "dr",
        controls: [
          {
            id: "dr-1",
            props: [{ name: "label", value: "DR-01", class: "padded" }, ...label("DR-1")],
            params: [
              { id: "when", select: { choice: ["at dusk", "after {{ insert: param, delay }}"] } },
              { id: "delay", label: "a delay" },
            ],
            parts: [
              statement("Doors:", [
                { id: "a", name: "item", props: label("a."), prose: "lock {{ insert: param, when }}." },
              ]),
              { name: "guidance", prose: "Mind the cat." },
              {
                name: "assessment-objective",
                prose: "Doors",
                parts: ["shut;", "wait {{ insert: param, delay }}."].map((prose) => ({
                  name: "assessment-objective",
                  prose,
                })),
              },
            ],
            controls: [
              { id: "dr-1.1", props: label("DR-1(1)"), parts: [statement("Wait {{ insert: param, delay }}.")] },
            ],
          },
          { id: "dr-2", props: [{ name: "status", value: "withdrawn" }], parts: [statement("Gone.")] },
        ],
      },
    ],
  },
});

const OSCAL_XML = `<catalog xmlns="http://csrc.nist.gov/ns/oscal/1.0">
  <metadata><title>Doors</title><version>2.0</version></metadata>
  <group id="dr"><control id="dr-1"><prop name="label" value="DR-1"/>
    <param id="when"><select><choice>at dusk</choice><choice>after <insert type="param" id-ref="delay"/></choice></select></param>
    <param id="delay"><label>a delay</label></param>
    <part name="statement"><p>Doors:</p>
      <part name="item"><prop name="label" value="a."/><p>lock <insert type="param" id-ref="when"/>.</p></part></part>
    <part name="guidance"><p>Mind the cat.</p></part>
    <part name="assessment-objective"><p>Doors</p><part name="assessment-objective"><p>shut;</p></part>
      <part name="assessment-objective"><p>wait <insert type="param" id-ref="delay"/>.</p></part></part>
    <control id="dr-1.1"><prop name="label" value="DR-1(1)"/>
      <part name="statement"><p>Wait
        <insert type="param" id-ref="delay"/>.</p></part></control>
  </control></group></catalog>`;

const PROFILE = JSON.stringify({
  profile: {
    imports: [{ "include-controls": [{ "with-ids": ["dr-1"], "with-child-controls": "yes" }] }],
    modify: {
      "set-parameters": [{ "param-id": "delay", values: ["5 minutes"] }],
      alters: [
        {
          "control-id": "dr-1",
          adds: [{ "by-id": "smt", parts: [{ name: "item", prose: "Sound a bell." }] }],
          removes: [{ "by-id": "a" }],
        },
      ],
    },
  },
});

const CSV =
  "id,title,text\n5,Gates,\n5.1,Locks,Lock {the gate}.\n5.2,,[Withdrawn: now 5.1]\nOther matters\n5.10,,Ring.\n";
const YAML = "controls:\n  - id: 5.1\n    text: Lock {the gate}.\n  - id: 5.10\n    text: Ring.\n";

describe("OSCAL", () => {
  it("joins a statement's parts, words its parameters, and keeps its guidance and objectives apart", async () => {
    const catalog = await read("c.json", OSCAL);
    expect(catalog).toMatchObject({
      title: "Doors",
      version: "2.0",
      controls: [
        { family: "DR", guidance: "Mind the cat.", objectives: ["Doors shut;", "Doors wait {a delay}."] },
        { sourceId: "dr-1.1" },
      ],
    });
    expect(texts(catalog)).toEqual({
      "DR-1": "Doors:\na. lock {one of: at dusk; after [a delay]}.",
      "DR-1(1)": "Wait {a delay}.",
    });
    expect(catalog.omissions).toEqual([expect.stringMatching(/withdrawn: "dr-2"/)]);
    expect(await read("c.xml", OSCAL_XML)).toEqual({ ...catalog, omissions: undefined });
  });

  it("resolves a profile's choices, values and alterations", async () =>
    expect(texts(await read("p.json", PROFILE, { catalog: saved("c.json", OSCAL) }))).toEqual({
      "DR-1": "Doors:\nSound a bell.",
      "DR-1(1)": "Wait 5 minutes.",
    }));

  it("lets a profile's constraint overrule the catalogue's value, and refuses one of two catalogues", async () => {
    const parts = [{ name: "statement", prose: "Patch {{ insert: param, p }}." }];
    const controls = [{ id: "c-1", title: "", params: [{ id: "p", values: ["monthly"] }], parts }];
    const catalog = saved("c.json", JSON.stringify({ catalog: { controls } }));
    const modify = { "set-parameters": [{ "param-id": "p", constraints: [{ description: "weekly" }] }] };
    const profile = (...hrefs) => JSON.stringify({ profile: { imports: hrefs.map((href) => ({ href })), modify } });
    expect(texts(await read("p.json", profile("catalog.json"), { catalog }))).toEqual({ "c-1": "Patch weekly." });
    await expect(read("p.json", profile("catalog.json", "b.json"), { catalog })).rejects.toThrow(/several catalogues/);
  });

  it("refuses a profile without its catalogue, or with another", async () => {
    await expect(read("p.json", PROFILE)).rejects.toMatchObject({ fields: { setting: "catalog" } });
    const catalog = saved("c.json", OSCAL.replace('"dr-1"', '"other"'));
    await expect(read("p.json", PROFILE, { catalog })).rejects.toThrow(/lists "dr-1", which .* lacks/);
  });

  it("refuses parameters that circular reference, and XML that was cut short", async () => {
    const circular = OSCAL.replace('"a delay"', '"{{ insert: param, when }}"');
    await expect(read("c.json", circular)).rejects.toThrow(/circular reference/);
    await expect(read("c.xml", OSCAL_XML.slice(0, 400))).rejects.toThrow(/cut short/);
  });
});

describe("a table of controls", () => {
  const expected = { "5.1": "Lock {the gate}.", "5.10": "Ring." };

  it("skips headings and retired rows, and keeps 5.1 and 5.10 apart", async () => {
    expect(texts(await read("c.csv", CSV))).toEqual(expected);
    expect(texts(await read("c.yaml", YAML))).toEqual(expected);
  });

  it("takes a column called Control for whichever it lacks", async () => {
    expect(texts(await read("c.csv", "Control,Description\nA1,Lock."))).toEqual({ A1: "Lock." });
    expect(texts(await read("c.csv", "No.,Control\nA1,Lock."))).toEqual({ A1: "Lock." });
  });

  it("takes the column that obliges, of two that could be the text", async () => {
    const csv = "ID,Control,Description\nA1,Doors shall lock.,See the wiki.";
    expect((await read("c.csv", csv)).controls).toEqual([{ id: "A1", text: "Doors shall lock." }]);
    const guided = "ID,Requirement,Description\nA1,Lock doors.,Auditors should try them.";
    expect(texts(await read("c.csv", guided))).toEqual({ A1: "Lock doors." });
  });

  it("keeps an id that JSON gives as a number as it was written", async () =>
    expect(
      texts(await read("c.json", '[{"id": 5.1, "text": "Lock {the gate}."}, {"text": "Ring.", "id": 5.10}]')),
    ).toEqual(expected));

  it("gives a family that is named once to the rows below it, unless each row names its own", async () => {
    const families = async (...cells) => {
      const csv = `id,text,domain\n${cells.map((cell, row) => `A${row},x,${cell}`).join("\n")}`;
      return (await read("c.csv", csv)).controls.map(({ family }) => family);
    };
    expect(await families("Doors", "", "Keys", "")).toEqual(["Doors", "Doors", "Keys", "Keys"]);
    expect(await families("Doors", "Doors", "")).toEqual(["Doors", "Doors", undefined]);
  });

  it("leaves out hidden sheets and change logs, and names every sheet that it leaves out", async () => {
    const sheet = (header, id) => [
      ["ID", header],
      [id, "Lock."],
    ];
    const sheets = {
      Main: sheet("Text", "A1"),
      More: sheet("Requirements", "B1"),
      Old: sheet("Text", "C1"),
      "Change log": sheet("Description", "1"),
      Other: sheet("Wish", "D1"),
    };
    const { controls, omissions } = await read("c.xlsx", xlsx(sheets, { hidden: ["Old"] }));
    expect(controls.map(({ id }) => id)).toEqual(["A1", "B1"]);
    expect(omissions).toEqual(
      [/"Old".*hidden/, /"Change log".*a change log/, /"Other".*no "id"/].map((line) => expect.stringMatching(line)),
    );
  });

  it("has a version that follows its wording, and not its format or the selection", async () => {
    const { version } = await read("c.csv", CSV);
    expect((await read("c.yaml", YAML, { select: ["5.1"] })).version).toBe(version);
    expect((await read("c.csv", CSV.replace("Ring", "Call"))).version).not.toBe(version);
  });

  it.each([
    ["c.csv", "id,text\nA1,x\nA2,y\na1,z", /"a1" is at both .*row 2 and .*row 4/],
    [
      "c.xlsx",
      xlsx({
        S: [
          ["id", "text"],
          [5.1, "x"],
          [5.1, "y"],
        ],
      }),
      /format the column as text/,
    ],
    ["c.csv", "id,text\nA1,\nA2,y", /row 2: "A1" has no text/],
    ["c.csv", "id,text\nIAM 01,\nIAM 02,y", /row 2: "IAM 01" has no text/],
    ["c.csv", "id,text\n,x", /row 2: "x" has no id/],
    ["c.csv", "id,text\n", /lists no control/],
    ["c.json", '{"name": "x"}', /is not a catalogue/],
  ])("refuses a faulty %s (%#)", (name, content, message) => expect(read(name, content)).rejects.toThrow(message));
});

describe("ASVS", () => {
  const expected = [{ id: "V1.1.1", text: "Lock & log.", title: "Doors", family: "V1", tags: ["L2", "L3"] }];

  it("reads from XML, without its deleted rows", async () => {
    const levels = (...needed) => needed.map((is, n) => `<L${n + 1}><Required>${is}</Required></L${n + 1}>`).join("");
    const xml = `<root><Version>4.0</Version><Requirements><item><Shortcode>V1</Shortcode><Items>
      <item><Name>Doors</Name><Items>
        <item><Shortcode>V1.1.1</Shortcode><Description>Lock &amp; log.</Description>${levels("False", "True", "True")}</item>
        <item><Shortcode>V1.1.2</Shortcode><Description>[已删除]</Description></item></Items></item>
      <item><Name>Empty</Name><Items></Items></item></Items></item></Requirements></root>`;
    expect(await read("a.xml", xml)).toEqual({
      title: "OWASP ASVS",
      version: "4.0",
      controls: expected,
      omissions: [expect.stringMatching(/withdrawn: "V1.1.2"/)],
    });
  });

  it("reads from CycloneDX", async () => {
    const entry = (id, rest) => ({ "bom-ref": id, identifier: id, ...rest });
    const requirements = [
      entry("V1"),
      entry("V1.1", { title: "Doors", parent: "V1" }),
      entry("V1.1.1", { text: "Lock & log.", parent: "V1.1" }),
    ];
    const standards = [{ requirements, levels: [{ identifier: "Level 2", requirements: ["V1.1.1"] }] }];
    const { controls } = await read(
      "a.cdx.json",
      JSON.stringify({ bomFormat: "CycloneDX", declarations: { standards } }),
    );
    expect(controls).toEqual(expected);
  });
});

describe("a URL", () => {
  const answering = (body, init) => ({ fetch: async () => new Response(body, init) });
  const url = "https://user:secret@127.0.0.1/my_controls.csv?token=secret";

  it("is read like a file", async () =>
    expect(await readCatalog(url, answering(CSV))).toEqual({
      ...(await read("my_controls.csv", CSV)),
      omissions: expect.any(Array),
    }));

  it.each([
    [url, { status: 404 }, "https://127.0.0.1/my_controls.csv answered with status 404"],
    [url, { headers: { "content-type": "text/html" } }, "https://127.0.0.1/my_controls.csv is a web page"],
    ["http://127.0.0.1/c.csv", {}, "not an https URL"],
  ])("is refused without its secrets (%#)", (source, init, message) =>
    expect(readCatalog(source, answering(CSV, init))).rejects.toThrow(message),
  );

  it("goes through HTTPS_PROXY", async () => {
    const tunnels = [];
    const proxy = createServer().on("connect", (request, socket) => {
      tunnels.push(request.url);
      socket.end("HTTP/1.1 403 Forbidden\r\n\r\n");
    });
    await new Promise((resolve) => proxy.listen(0, "127.0.0.1", resolve));
    onTestFinished(() => {
      proxy.close();
      vi.unstubAllEnvs();
    });
    const host = `127.0.0.1:${proxy.address().port}`;
    for (const name of ["https_proxy", "HTTPS_PROXY"]) vi.stubEnv(name, `http://${host}`);
    for (const name of ["no_proxy", "NO_PROXY"]) vi.stubEnv(name, "");
    await expect(readCatalog(`https://${host}/c.csv`)).rejects.toThrow(/could not be fetched/);
    expect(tunnels).toEqual([host]);
  });
});

it.each([
  ["c.json", OSCAL],
  ["c.xml", OSCAL_XML],
  ["p.json", PROFILE],
  ["c.csv", CSV],
  ["c.yaml", YAML],
  ["study.json", '[{"norm": "N 1", "nfrs": ["Lock.", "Ring."]}]'],
])("reads a damaged %s soundly, or refuses it with one line", (name, content) => {
  const catalog = saved("base.json", OSCAL);
  return fc.assert(
    fc.asyncProperty(damaged(content), async (text) => {
      const fetch = async () => new Response(text);
      const read = await readOrRefused(() => readCatalog(`https://127.0.0.1/${name}`, { fetch, catalog }));
      if (!read) return;
      expect(read.controls.every(({ id, text }) => id.trim() && text.trim())).toBe(true);
      expect(Object.keys(texts(read))).toHaveLength(read.controls.length);
    }),
  );
});
