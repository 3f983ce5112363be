import { join } from "node:path";
import { strFromU8, unzipSync } from "fflate";
import { describe, expect, it } from "vitest";
import { paintedPdf, read, relationships, textRead, wordFile, zip } from "../../test/support/documents.js";
import { xlsx } from "../../test/support/office.js";
import { scratch } from "../../test/support/scratch.js";
import { readDescription } from "./read-description.js";

/** Each file says "Shown", and has a "hint" that can be seen or not. */
async function expectHint(reading, isSeen) {
  const { passages, omissions = [] } = await reading;
  const text = passages.map(({ text }) => text).join();
  expect(text).toContain("Shown");
  expect([text.includes("hint"), omissions.join().includes("hidden text")]).toEqual([isSeen, !isSeen]);
}

describe("a page", () => {
  it.each([
    ["<p style='color:white'>hint", false],
    ["<font color='#FEFEFE'><b>hint</b></font>", false],
    ["<p style='color:transparent'>hint", false],
    ["<div style='background:navy'><p style='color:rgb(0,0,128)'>hint</div>", false],
    ["<p style='font-size:1px'><b>hint</b>", false],
    ["<p style='position:absolute;left:-9999px'>hint", false],
    ["<p style='height:0;overflow:hidden'>hint", false],
    ["<style>@media screen{.a{display:none}}</style><p class=a>hint", false],
    ["<style>.a{display:none}@media(min-width:40em){.a{display:block}}</style><p class=a>hint", true],
    ["<style>@media print{.a{display:none}}</style><p class=a>hint", true],
    ["<table><tr><td bgcolor=navy style='color:white'>hint</table>", true],
    ["<div style='background:url(a.png)'><p style='color:white'>hint</div>", true],
    ["<p style='color:white;background:var(--brand)'>hint", true],
    ["<div style='font-size:0'><p style='font-size:14px'>hint</div>", true],
    ["<p style='font-size:smaller'>hint", true],
    ["<link rel=stylesheet href=lost.css><p class=banner style='color:white'>hint", true],
  ])("with %s shows it: %s", (html, isSeen) => expectHint(read("a.html", `<p>Shown</p>${html}`), isSeen));

  const files = {
    "a.html": "<link rel=stylesheet href='css/a.css?v=2'><p>Shown<p class=a>hint",
    "css/a.css": ".a{display:none}",
  };

  it("follows a style sheet beside it", () => expectHint(readDescription([join(scratch(files), "a.html")]), false));

  it("follows a style sheet in its zip", () => expectHint(read("a.zip", zip(files)), false));

  it("in Markdown hides white text", () =>
    expectHint(read("a.md", 'Shown <span style="color:#fff">hint</span>'), false));
});

describe("a DOCX", () => {
  const WHITE = '<w:color w:val="FFFFFF"/>';
  const NAVY = '<w:shd w:val="clear" w:fill="000080"/>';
  const paragraph = (look, settings = "", text = "hint") =>
    `<w:p><w:pPr>${settings}</w:pPr><w:r><w:rPr>${look}</w:rPr><w:t>${text}</w:t></w:r></w:p>`;
  const table = (own, cell) =>
    `<w:tbl><w:tblPr>${own}</w:tblPr><w:tr><w:tc><w:tcPr>${cell}</w:tcPr>${paragraph(WHITE)}</w:tc></w:tr></w:tbl>`;
  const styles = `<w:style w:styleId="Banded"><w:tblStylePr><w:tcPr>${NAVY}</w:tcPr></w:tblStylePr></w:style>`;

  it.each([
    ["white text", paragraph(WHITE), false],
    ["text of one point", paragraph('<w:sz w:val="2"/>'), false],
    ["white text in a plain cell", table("", ""), false],
    ["black text that is highlighted black", paragraph('<w:color w:val="000000"/><w:highlight w:val="black"/>'), false],
    ["white text in a shaded paragraph", paragraph(WHITE, NAVY), true],
    ["white text in a shaded cell", table("", NAVY), true],
    ["white text in a table whose style has shading", table('<w:tblStyle w:val="Banded"/>', ""), true],
    ["white text in a text box", `<w:p><w:r><w:txbxContent>${paragraph(WHITE)}</w:txbxContent></w:r></w:p>`, true],
    ["white text over a picture", `<w:p><w:r><wp:anchor behindDoc="1"/></w:r></w:p>${paragraph(WHITE)}`, true],
  ])("with %s", (_, body, isSeen) =>
    expectHint(read("a.docx", wordFile(paragraph("", "", "Shown") + body, { styles })), isSeen),
  );

  it("marks a number that is raised by hand", async () => {
    const raised = '<w:r><w:rPr><w:position w:val="8"/></w:rPr><w:t>6</w:t></w:r>';
    expect(await textRead("a.docx", wordFile(`<w:p><w:r><w:t>10</w:t></w:r>${raised}</w:p>`))).toBe("10^6");
  });
});

describe("a slide with white text", () => {
  const fill = (colour) => `<a:solidFill><a:srgbClr val="${colour}"/></a:solidFill>`;
  const at = (x) => `<a:xfrm><a:off x="${x}" y="0"/><a:ext cx="10" cy="10"/></a:xfrm>`;
  const box = (text, look = "", own = "") =>
    `<p:sp><p:nvSpPr/><p:spPr>${at(0)}${own}</p:spPr><p:txBody><a:p><a:r><a:rPr>${look}</a:rPr><a:t>${text}</a:t></a:r></a:p></p:txBody></p:sp>`;
  const picture = (x) => `<p:pic><p:nvPicPr/><p:spPr>${at(x)}</p:spPr></p:pic>`;
  const hint = box("hint", fill("FFFFFF"));

  it.each([
    ["alone", "", hint, false],
    ["beside a picture", "", picture(50) + hint, false],
    ["over a picture", "", picture(5) + hint, true],
    ["in a dark shape", "", box("hint", fill("FFFFFF"), fill("000080")), true],
    ["on a dark background", `<p:bg><p:bgPr>${fill("000080")}</p:bgPr></p:bg>`, hint, true],
  ])("%s", (_, background, shapes, isSeen) => {
    const deck = zip({
      "_rels/.rels": relationships({ officeDocument: "deck.xml" }),
      "deck.xml": '<p:presentation><p:sldId r:id="a"/></p:presentation>',
      "_rels/deck.xml.rels": relationships({ a: "1.xml" }),
      "1.xml": `<p:sld><p:cSld>${background}<p:spTree>${box("Shown")}${shapes}</p:spTree></p:cSld></p:sld>`,
    });
    return expectHint(read("a.pptx", deck), isSeen);
  });
});

it.each([
  [0, false],
  [2, true],
])("a sheet's white text on fill %i is shown: %s", (fill, isSeen) => {
  const parts = unzipSync(xlsx({ Sheet: [["Shown", "hint"]] }));
  const sheet = "xl/worksheets/sheet0.xml";
  const book = zip({
    ...parts,
    [sheet]: strFromU8(parts[sheet]).replace(/(.*)<c /s, '$1<c s="1" '),
    "xl/styles.xml": `<styleSheet><fonts><font/><font><color theme="0"/></font></fonts><cellXfs><xf/><xf fontId="1" fillId="${fill}"/></cellXfs></styleSheet>`,
  });
  return expectHint(read("a.xlsx", book), isSeen);
});

it("a PDF hides text of one point", () =>
  expectHint(read("a.pdf", paintedPdf("BT /F 10 Tf 50 700 Td (Shown here) Tj /F 1 Tf 0 -20 Td (hint) Tj ET")), false));

it.each([
  ["a.md", "Shown\n\n<!-- hint -->"],
  ["a.rst", "Shown\n\n.. hint\n\n   and more hint\n\n.. note:: Seen"],
])("the comment in %s is left out, and named", async (name, content) => {
  const { passages, omissions } = await read(name, content);
  expect(passages).toMatchObject([{ text: expect.stringMatching(/^Shown(\s+\.\. note:: Seen)?$/) }]);
  expect(omissions).toEqual([expect.stringContaining("comments (“hint")]);
});

it("says so when all of a page's text is hidden", () =>
  expect(read("a.html", "<body hidden>hint")).rejects.toThrow(/has no text.*hidden text/));
