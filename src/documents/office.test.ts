import { describe, expect, it } from "vitest";
import { png, read, relationships, textRead, wordFile, zip } from "../../test/support/documents.js";

describe("a DOCX", () => {
  const run = (text, look = "") => `<w:r><w:rPr>${look}</w:rPr><w:t>${text}</w:t></w:r>`;
  const paragraph = (runs, settings = "") => `<w:p><w:pPr>${settings}</w:pPr>${runs}</w:p>`;
  const style = (id, settings) => `<w:style w:styleId="${id}">${settings}</w:style>`;
  const field = (type, data = "") =>
    `<w:r><w:fldChar w:fldCharType="${type}"><w:ffData>${data}</w:ffData></w:fldChar></w:r>`;
  const legacyBox = (state) => field("begin", `<w:checkBox>${state}</w:checkBox>`) + field("end");

  it.each([
    ["a struck number", run("60", "<w:strike/>") + run("15 minutes"), "~~60~~15 minutes"],
    ["a strike that is switched off", run("kept", '<w:strike w:val="0"/>'), "kept"],
    ["a strike from a style", run("FTP", '<w:rStyle w:val="Gone"/>') + run(" SFTP"), "~~FTP~~ SFTP"],
    ["text that a style hides", run("Shown") + run(" hint", '<w:rStyle w:val="Hint"/>'), "Shown"],
    ["tracked changes", `<w:del><w:r><w:delText>60</w:delText></w:r></w:del><w:ins>${run("15")}</w:ins>`, "15"],
    ["form boxes", legacyBox('<w:default w:val="1"/><w:checked w:val="0"/>') + legacyBox("<w:checked/>"), "☐☒"],
    [
      "Wingdings boxes",
      `<w:r><w:sym w:font="Wingdings" w:char="F0A8"/></w:r>${run("þ", '<w:rFonts w:ascii="Wingdings"/>')}`,
      "☐☑",
    ],
    [
      "a drop-down",
      field(
        "begin",
        '<w:ddList><w:result w:val="1"/><w:listEntry w:val="Low"/><w:listEntry w:val="High"/></w:ddList>',
      ) + field("end"),
      "High",
    ],
    [
      "a power in two runs",
      run("2") + ["3", "2"].map((digit) => run(digit, '<w:vertAlign w:val="superscript"/>')).join(""),
      "2^32",
    ],
    [
      "an equation",
      "<m:oMath><m:sSup><m:e><m:t>2</m:t></m:e><m:sup><m:t>n+1</m:t></m:sup></m:sSup></m:oMath>",
      "2^(n+1)",
    ],
    ["a footnote", `${run("TLS 1.2")}<w:r><w:footnoteReference w:id="7"/></w:r>`, "TLS 1.2[1]\n\n[1] Or later."],
    ["a text box", `${run("See")}<w:r><w:txbxContent>${paragraph(run("Boxed"))}</w:txbxContent></w:r>`, "See\n\nBoxed"],
    ["a broken word", `${run("encryp-")}<w:r><w:br/></w:r>${run("tion")}`, "encryption"],
  ])("shows %s as Word does", async (_, runs, text) => {
    const styles =
      style("Gone", "<w:rPr><w:dstrike/></w:rPr>") +
      style("Base", "<w:rPr><w:vanish/></w:rPr>") +
      style("Hint", '<w:basedOn w:val="Base"/>');
    const footnotes = `<w:footnote w:id="7">${paragraph(run("Or later."))}</w:footnote>`;
    expect(await textRead("a.docx", wordFile(paragraph(runs), { styles, footnotes }))).toBe(text);
  });

  it("counts its lists, in levels, across tables and from a restart", async () => {
    const level = (index, start, format, text) =>
      `<w:lvl w:ilvl="${index}"><w:start w:val="${start}"/><w:numFmt w:val="${format}"/><w:lvlText w:val="${text}"/></w:lvl>`;
    const numbering = `<w:abstractNum w:abstractNumId="0">${level(0, 101, "decimal", "SEC-%1")}${level(1, 1, "lowerRoman", "%1.%2")}</w:abstractNum>
      <w:num w:numId="1"><w:abstractNumId w:val="0"/></w:num>
      <w:num w:numId="2"><w:abstractNumId w:val="0"/><w:lvlOverride w:ilvl="0"><w:startOverride w:val="7"/></w:lvlOverride></w:num>`;
    const item = (list, index, runs = run("x")) =>
      paragraph(runs, `<w:numPr><w:ilvl w:val="${index}"/><w:numId w:val="${list}"/></w:numPr>`);
    const table = `<w:tbl><w:tr><w:tc>${item(1, 0, "")}</w:tc></w:tr></w:tbl>`;
    const body = item(1, 0) + item(1, 1) + item(1, 1) + table + item(1, 1) + item(2, 0) + item(2, 0);
    const text = await textRead("a.docx", wordFile(body, { numbering }));
    expect(text.match(/(SEC-)?\d+(\.\w+)?/g)).toEqual([
      "SEC-101",
      "101.i",
      "101.ii",
      "SEC-102",
      "102.i",
      "SEC-7",
      "SEC-8",
    ]);
  });

  it("has headings in custom styles, figures and page headers, and names what it leaves out", async () => {
    const body = [
      paragraph(run("Shop"), '<w:pStyle w:val="Chapter"/>'),
      paragraph(run("Shop 1"), '<w:pStyle w:val="TOC1"/>'),
      paragraph(`${run("A hint", "<w:vanish/>")}<w:r><a:blip r:embed="image"/></w:r>`),
    ];
    const { passages, figures, omissions } = await read(
      "a.docx",
      wordFile(body.join(""), {
        styles: style("Chapter", '<w:pPr><w:outlineLvl w:val="0"/></w:pPr>'),
        header: paragraph(run("Confidential")),
        comments: `<w:comment>${paragraph(run("Is it?"))}</w:comment>`,
        image: png("red"),
      }),
    );
    expect(passages).toMatchObject([{ heading: "Shop", text: "On each page: Confidential" }]);
    expect(figures).toMatchObject([{ file: "a.docx", heading: "Shop" }]);
    expect(omissions.join()).toMatch(/hidden text \(“A hint”.*comments \(“Is it\?”.*table of contents.*a figure/);
  });
});

it("reads a PPTX's slides in their order, with numbers, strikes, arrows and notes, and none that is hidden", async () => {
  const words = (text, look = "", settings = "") =>
    `<a:p><a:pPr>${settings}</a:pPr><a:r><a:rPr ${look}/><a:t>${text}</a:t></a:r></a:p>`;
  const shape = (identity, body, placeholder = "") =>
    `<p:sp><p:nvSpPr><p:cNvPr ${identity}/><p:nvPr>${placeholder}</p:nvPr></p:nvSpPr><p:txBody>${body}</p:txBody></p:sp>`;
  const slide = (shapes, settings = "") =>
    `<p:sld ${settings}><p:cSld><p:spTree>${shapes.join("")}</p:spTree></p:cSld></p:sld>`;
  const numbered = '<a:buAutoNum type="alphaLcParenR"/>';
  const { passages, omissions } = await read(
    "a.pptx",
    zip({
      "_rels/.rels": relationships({ officeDocument: "deck.xml" }),
      "deck.xml": '<p:presentation><p:sldId r:id="b"/><p:sldId r:id="a"/></p:presentation>',
      "_rels/deck.xml.rels": relationships({ a: "1.xml", b: "2.xml" }),
      "2.xml": slide([shape('id="1"', words("Dropped"))], 'show="0"'),
      "1.xml": slide([
        shape('id="1"', words("Kiosk")),
        shape('id="2"', words("Ledger")),
        shape('id="3"', words("Flows"), '<p:ph type="title"/>'),
        shape('id="4" hidden="1"', words("Unseen")),
        shape('id="5"', words("FTP", 'strike="sngStrike"', numbered) + words("SFTP", "", numbered)),
        '<p:cxnSp><p:nv><a:stCxn id="1"/><a:endCxn id="2"/></p:nv><a:tailEnd type="arrow"/></p:cxnSp>',
      ]),
      "_rels/1.xml.rels": relationships({ notesSlide: "notes.xml" }),
      "notes.xml": slide([shape('id="1"', words("Over a VPN."))]),
    }),
  );
  expect(passages).toMatchObject([
    {
      heading: "Flows",
      page: 2,
      text: "Kiosk\n\nLedger\n\na) ~~FTP~~\nb) SFTP\n- Kiosk → Ledger\n\nSpeaker's notes: Over a VPN.",
    },
  ]);
  expect(omissions.join()).toMatch(/slide 1, which is hidden.*Unseen/);
});
