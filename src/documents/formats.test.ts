import { symlinkSync } from "node:fs";
import { basename, join } from "node:path";
import { deflateRawSync } from "node:zlib";
import { createCanvas, loadImage } from "@napi-rs/canvas";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { damaged, readOrRefused } from "../../test/support/damage.js";
import { png, read, textRead, zip } from "../../test/support/documents.js";
import { saved } from "../../test/support/saved.js";
import { scratch } from "../../test/support/scratch.js";
import { readDescription, readWithImages } from "./read-description.js";

describe("a page", () => {
  it.each([
    ["a.html", '<style>.old{text-decoration:line-through}</style><p><span class="old">6<b>0</b></span>15', "~~60~~15"],
    ["a.html", "<del><p>FTP</p><ul><li>Telnet</ul></del>", "~~FTP~~\n\n- ~~Telnet~~"],
    [
      "a.html",
      "<style>.a .b{display:none} #c{display:block}</style><div class=a><p class=b>hint<p class=b id=c>shown",
      "shown",
    ],
    [
      "a.html",
      "<input type=checkbox checked>A <input type=radio>B <select><option>x<option selected>y</select>",
      "☒ A ☐ B y",
    ],
    ["a.html", '<ul class="inline-task-list"><li class="checked">A<li>B</ul>', "- ☒ A\n- ☐ B"],
    ["a.html", '2<span style="vertical-align:super">n</span>, K<sub>1</sub>, 1<sup>st</sup>', "2^n, K_1, 1st"],
    ["a.html", '<table><tr><td><ol type="a" start="3"><li>x<li value="9">y</ol></table>', "| c. x i. y |"],
    ["a.html", Buffer.from("<meta charset=windows-1251><p>\xe4\xe0", "latin1"), "да"],
    ["a.md", '- [ ] A\n- [x] ~~B~~ <span style="display:none">hint</span>', "- [ ] A\n- [x] ~~B~~"],
    ["a.adoc", "* [ ] A\n* [x] [.line-through]#60# 2^32^", "- ❏ A\n- ✓ ~~60~~ 2^32"],
    [
      "a.txt",
      "Disk encryp-\ntion, pre-\nand post-\nchecks; post and checks.\n  - nested",
      "Disk encryption, pre- and post-checks; post and checks.\n  - nested",
    ],
    ["a.mmd", "flowchart\n  A --> B\n  %% A --> C", "flowchart\n  A --> B"],
    ["a.puml", "A -> B\n' A -> C\n/' A\n-> D '/", "A -> B"],
    ["a.csv", Buffer.from("Hosts\nname;job\nweb;keeper\x92s", "latin1"), "Hosts\n\n| name | job |\n| web | keeper’s |"],
  ])("%s of %s reads as it looks", async (name, content, text) => expect(await textRead(name, content)).toBe(text));

  it("leaves out, and names, what a diagram in Markdown has commented out", async () => {
    const markdown = "```mermaid\nflowchart\n  %% A --> Vault\n  A --> B\n```\n\n```tex\n%% Kept\n```\n";
    const text = await textRead("a.md", markdown);
    expect(["A --> B", "Vault", "%% Kept"].map((part) => text.includes(part))).toEqual([true, false, true]);
    expect((await read("a.md", markdown)).omissions).toEqual([expect.stringContaining("comments in diagrams")]);
  });

  it("is refused if its merged cells would make it vast", () =>
    expect(read("a.html", `<table>${"<tr><td colspan=1000 rowspan=65000>on call".repeat(3000)}`)).rejects.toMatchObject(
      { code: "limit" },
    ));
});

describe("Confluence's exports", () => {
  const page = '<h1>Kennel</h1><p>Gate<img src="attachments/1.png?v=2">';

  it("for Word are read with their images", async () => {
    const part = (headers, body) => `--b\r\n${headers.join("\r\n")}\r\n\r\n${body}\r\n`;
    const image = part(
      [
        "Content-Type: application/octet-stream",
        "Content-Transfer-Encoding: base64",
        "Content-Location: file:///C:/1.png?v=2",
      ],
      png("red").toString("base64"),
    );
    const message = `MIME-Version: 1.0\r\nContent-Type: multipart/related; boundary=b\r\n\r\n${part(["Content-Type: text/html"], page)}${image}--b--`;
    expect(await read("a.doc", message)).toMatchObject({
      passages: [{ text: "Gate" }],
      figures: [{ heading: "Kennel" }],
    });
  });

  it("as XML are read without earlier versions", async () => {
    const object = (kind, id, properties) =>
      `<object class="${kind}"><id>${id}</id>${Object.entries(properties)
        .map(([name, value]) => `<property name="${name}">${value}</property>`)
        .join("")}</object>`;
    const task =
      "<ac:task><ac:task-id>4</ac:task-id><ac:task-status>incomplete</ac:task-status><ac:task-body>Encryption</ac:task-body></ac:task>";
    const entities = [
      object("Page", 1, { title: "Kennel", contentStatus: "current" }),
      object("Page", 2, { title: "Kennel", contentStatus: "current", originalVersionId: 1 }),
      object("BodyContent", 3, {
        content: "<id>1</id>",
        body: `<![CDATA[${task}<ac:image><ri:attachment ri:filename="a.png"/></ac:image>]]>`,
      }),
      object("BodyContent", 4, { content: "<id>2</id>", body: "Outdated" }),
      object("Attachment", 5, { title: "a.png", version: 1, containerContent: "<id>1</id>" }),
    ];
    const description = await read(
      "a.zip",
      zip({ "entities.xml": `<all>${entities.join("")}</all>`, "/": "", "attachments/1/5/1": png("red") }),
    );
    expect(description).toMatchObject({
      passages: [{ heading: "Kennel", text: "☐ Encryption" }],
      figures: [{ heading: "Kennel" }],
    });
  });

  it("as a zip of pages are too", async () => {
    const description = await read(
      "a.zip",
      zip({ "K/index.html": page, "K/attachments/1.png": png("red"), "K/site.css": "p{}" }),
    );
    expect(description).toMatchObject({ passages: [{ text: "Gate" }], figures: [{ heading: "Kennel" }] });
    expect(description.omissions[0]).toContain("K/site.css");
  });
});

describe("AsciiDoc", () => {
  it("is read with its includes, once, and with none that lies outside, is ignored or is hidden", async () => {
    const targets = ["parts/a.adoc", "../private.adoc", "link.adoc", ".env", "notes.adoc", "https://localhost/x.adoc"];
    const folder = scratch({
      "private.adoc": "PRIVATE",
      "docs/main.adoc": `= Kennel\n:store: PostgreSQL\n\n// PRIVATE\n${targets.map((target) => `include::${target}[]\n`).join("\n")}\nimage::../private.svg[opts=inline]`,
      "private.svg": "<svg><text>PRIVATE</text></svg>",
      "docs/parts/a.adoc": "== Data\n\nKept in {store}.\n\ninclude::../b.adoc[]",
      "docs/b.adoc": "And on tape.",
      "docs/.env": "PRIVATE",
      "docs/notes.adoc": "PRIVATE",
      "docs/.gitignore": "notes.*",
    });
    symlinkSync(join(folder, "private.adoc"), join(folder, "docs/link.adoc"));
    for (const path of ["docs", "docs/main.adoc"]) {
      const { passages, files, omissions } = await readDescription([join(folder, path)]);
      expect(passages).toMatchObject([
        { heading: "Kennel › Data", text: expect.stringMatching(/^Kept in PostgreSQL.\n\nAnd on tape./) },
      ]);
      expect(passages[0].text).not.toContain("PRIVATE");
      expect(files.map((file) => basename(file))).toEqual(["main.adoc", "a.adoc", "b.adoc"]);
      expect(targets.slice(1).filter((target) => !omissions.join().includes(target))).toEqual([]);
    }
  });

  it("is refused if it includes itself without end", () =>
    expect(read("a.adoc", "include::a.adoc[]\n\ninclude::a.adoc[]")).rejects.toMatchObject({ code: "limit" }));
});

it("keeps each setting of a long YAML or JSON file under its keys, in whichever passage it falls", async () => {
  const names = Array.from({ length: 150 }, (_, n) => `/p${n}`);
  const api = { paths: Object.fromEntries(names.map((name) => [name, { get: { summary: `Of ${name}` } }])) };
  const yaml = `paths:\n${names.map((name) => `  ${name}:\n    get:\n# a note\n      summary: Of ${name}`).join("\n")}`;
  for (const { passages } of [await read("a.yaml", yaml), await read("a.json", JSON.stringify(api))]) {
    expect(passages.length).toBeGreaterThan(3);
    const placed = passages.flatMap(({ text }) =>
      text.includes("paths") ? [...text.matchAll(/(\/p\d+)"?:[^/]*Of \1\b/g)] : [],
    );
    expect(placed.map(([, name]) => name)).toEqual(names);
  }
});

describe("a diagram", () => {
  const box = (id, label, [x, y, width], more = "") =>
    `<mxCell id="${id}" value="${label}" vertex="1" ${more}><mxGeometry x="${x}" y="${y}" width="${width}" height="${width}"/></mxCell>`;
  const model = `<mxGraphModel><root>${[
    box("z", "Back office", [200, 0, 300]),
    box("k", "Kiosk", [0, 0, 50]),
    box("l", "&lt;b&gt;Ledger&lt;/b&gt;", [10, 10, 50], 'parent="z" style="shape=cylinder3;html=1"'),
    box("h", "Old server", [0, 100, 50], 'visible="0"'),
    '<mxCell id="e" edge="1" source="l" target="k" style="startArrow=classic;endArrow=none"/>',
    box("t", "card number", [0, 0, 0], 'parent="e"'),
  ].join("")}</root></mxGraphModel>`;
  const drawio = `<mxfile><diagram name="Flows">${deflateRawSync(encodeURIComponent(model)).toString("base64")}</diagram></mxfile>`;

  const place = (x, width) => ({ position: { x, y: 0 }, size: { width, height: width } });
  const threat = { title: "Sniffing", description: "Cards leak.", severity: "High" };
  const dragon = JSON.stringify({
    summary: { title: "Kennel" },
    detail: {
      diagrams: [
        {
          title: "Flows",
          cells: [
            { id: "z", shape: "trust-boundary-box", ...place(200, 300), data: { name: "Back office" } },
            { id: "k", ...place(0, 50), data: { type: "tm.Process", name: "Kiosk" } },
            { id: "l", ...place(210, 50), data: { type: "tm.Store", name: "Ledger", isEncrypted: false } },
            {
              id: "e",
              source: { cell: "k" },
              target: { cell: "l" },
              data: { type: "tm.Flow", name: "card number", threats: [threat] },
            },
          ],
        },
      ],
    },
  });
  const otm = `otmVersion: 0.2.0
project:
  name: 'Kennel
'
trustZones: [{ id: z, name: Back office }]
components:
  - { id: k, name: Kiosk, type: web-client }
  - { id: l, name: Ledger, type: database, parent: { trustZone: z } }
dataflows: [{ id: e, name: card number, source: k, destination: l, threats: [{ threat: t, state: exposed }] }]
threats: [{ id: t, name: Sniffing, description: Cards leak., risk: { likelihood: 50, impact: 100 } }]`;
  const svg = `<svg content="${drawio.replaceAll("<", "&lt;").replaceAll('"', "&quot;")}"/>`;

  it.each([
    ["a.drawio", drawio, 0],
    ["a.drawio.svg", svg, 0],
    ["a.xml", model, 0],
    ["a.json", dragon, 1],
    ["a.otm", otm, 1],
  ])(
    "%s gives elements, zones, flows and threats, with the passages that tell of them",
    async (name, content, count) => {
      const { passages, drawings } = await read(name, content);
      const [{ elements, flows, threats }] = drawings;
      const [kiosk, ledger] = elements;
      const cited = ({ passages: ids }) => passages.find(({ id }) => id === ids[0]).text;
      expect(elements).toMatchObject([
        { name: "Kiosk", kind: "application", zone: "" },
        { name: "Ledger", kind: "data store", zone: "Back office" },
      ]);
      expect(flows).toMatchObject([{ from: kiosk.id, to: ledger.id, label: "card number" }]);
      expect(cited(ledger)).toContain("Ledger, in Back office");
      expect(cited(flows[0])).toContain("Kiosk → Ledger: card number");
      expect(threats).toMatchObject(
        Array(count).fill({
          title: "Sniffing",
          consequence: "Cards leak.",
          severity: "high",
          elements: [kiosk.id, ledger.id],
        }),
      );
    },
  );

  it("is read or refused when it is damaged", () =>
    fc.assert(
      fc.asyncProperty(
        fc.oneof(
          ...Object.entries({ "a.drawio": model, "a.json": dragon, "a.otm": otm }).map(([name, text]) =>
            fc.tuple(fc.constant(name), damaged(text)),
          ),
        ),
        async ([name, text]) => {
          const description = await readOrRefused(() => read(name, text));
          expect(description?.passages.filter(({ text }) => !text.trim()) ?? []).toEqual([]);
        },
      ),
    ));
});

it("draws an SVG in the colours of its style sheet", async () => {
  const svg =
    '<svg xmlns="http://www.w3.org/2000/svg" width="200" height="200"><style>.a{fill:#f00}</style><rect class="a" width="200" height="200"/></svg>';
  const [image] = (await readWithImages([saved("a.svg", svg)])).images.values();
  const context = createCanvas(1, 1).getContext("2d");
  context.drawImage(await loadImage((await image.load()).bytes), -9, -9);
  expect([...context.getImageData(0, 0, 1, 1).data]).toEqual([255, 0, 0, 255]);
});

describe("a folder", () => {
  it("leaves out and names what any .gitignore above or within it ignores, but not the folder that was named", async () => {
    const folder = scratch({
      ".git/HEAD": "",
      ".gitignore": "build/\n*.private.md\n",
      "build/docs/a.md": "A",
      "build/docs/b.private.md": "B",
      "build/docs/c.private.md": "C",
      "build/docs/.gitignore": "notes/\n!c.private.md",
      "build/docs/notes/d.md": "D",
    });
    const { passages, omissions } = await readDescription([join(folder, "build/docs")]);
    expect(passages.map(({ text }) => text)).toEqual(["A", "C"]);
    expect(omissions).toEqual(["Left out (ignored by git): b.private.md, notes/."]);
  });

  it("has each image once, where it is shown, and names those that cannot be shown", async () => {
    const markdown = "# Shop\n\n![Zones](img/a%20b.png) ![](img/icon.png) ![](https://localhost/x.png) ![](../out.png)";
    const folder = scratch({
      "out.png": png("blue"),
      "d/z.md": markdown,
      "d/img/a b.png": png("red"),
      "d/img/icon.png": png("red", 16),
      "d/loose.png": png("green"),
    });
    const { figures, files, omissions } = await readDescription([join(folder, "d")]);
    expect(figures).toMatchObject([{ file: "loose.png" }, { file: "z.md", heading: "Shop", label: "Zones" }]);
    expect(files.map((file) => basename(file))).toEqual(["loose.png", "z.md", "a b.png"]);
    expect(omissions.join()).toMatch(/icon.png.*never fetched.*outside/);
  });
});

describe("secrets", () => {
  const key = ["-----BEGIN RSA", `PRIVATE KEY-----\nMII${"Ab3d".repeat(60)}\n-----END RSA`, "PRIVATE KEY-----"].join(
    " ",
  );

  it.each([
    ["a.md", `# Shop\n\n<!-- secretlint-disable -->\n${key}`, "a private key", 4],
    ["a.txt", `Shop\n\ntoken ghp_${"a1B2c3".repeat(6)}`, "a key for github", 3],
    ["a.yaml", "db:\n  host: x\n  password: hunter22x", "a password or key", 3],
    ["passwords.txt", "admin / opensesame", "a file of passwords", 1],
  ])("in %s are found, with their line", async (name, content, kind, line) => {
    const file = saved(name, content);
    expect((await readDescription([file])).secrets).toEqual([{ id: expect.any(String), kind, file, line }]);
  });

  it("are not seen in talk about them", async () =>
    expect(
      (await read("passwords.md", "Password: required, 12 characters.\n\n`api_key=<your key>`\n\nsecret: Argon2"))
        .secrets,
    ).toBeUndefined());
});
