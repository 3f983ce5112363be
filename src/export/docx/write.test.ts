import { execFileSync, spawnSync } from "node:child_process";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { strFromU8, unzipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { png, relationships, zip } from "../../../test/support/documents.js";
import { modelledSpecification } from "../../../test/support/modelled-specification.js";
import { scratch } from "../../../test/support/scratch.js";
import { available } from "../../../test/support/shared.js";
import { largeSpecification, sourceOf } from "../../../test/support/specification.js";
import { renderExport } from "../formats.js";

const written = (template, specification = modelledSpecification()) =>
  renderExport("docx", sourceOf(specification), {
    template: template && { name: "house.dotx", bytes: Buffer.from(template) },
  });

const partsOf = (bytes) =>
  Object.fromEntries(Object.entries(unzipSync(bytes)).map(([name, part]) => [name, strFromU8(part)]));

const style = (id, name) => `<w:style w:type="paragraph" w:styleId="${id}"><w:name w:val="${name}"/></w:style>`;

/** As a German Word saves one: its last section has no header of its own. */
const TEMPLATE = {
  "[Content_Types].xml": '<Types><Default Extension="png" ContentType="image/png"/></Types>',
  "_rels/.rels": relationships({ officeDocument: "word/document.xml" }),
  "word/document.xml": `<w:document><w:body><w:p><w:pPr><w:sectPr><w:headerReference w:type="default" r:id="header"/></w:sectPr></w:pPr><w:t>Old secret</w:t></w:p>
    <w:sectPr><w:pgSz w:w="12240" w:h="15840"/></w:sectPr></w:body></w:document>`,
  "word/_rels/document.xml.rels": relationships({
    styles: "styles.xml",
    header: "header1.xml",
    comments: "comments.xml",
    image: "media/old.png",
  }),
  "word/styles.xml": `<w:styles>${style("Standard", "Normal")}${style("berschrift1", "heading 1")}${style("Fact", "Tatsache")}</w:styles>`,
  "word/header1.xml": "<w:hdr>Internal</w:hdr>",
  "word/_rels/header1.xml.rels": relationships({ image: "media/logo.png" }),
  "word/comments.xml": "<w:comments>Old secret</w:comments>",
  "word/media/logo.png": png("red", 4),
  "word/media/old.png": png("blue", 4),
};

test("a template gives its styles, page and header, and none of its content", async () => {
  const parts = partsOf(await written(zip(TEMPLATE)));
  expect(parts["word/document.xml"]).toMatch(/"berschrift1".*"FactReqfuse".*<w:headerReference.*<w:pgSz w:w="12240"/s);
  expect(parts["word/styles.xml"].match(/"heading 1"/g)).toHaveLength(1);
  expect(parts["word/styles.xml"]).toContain('<w:name w:val="heading 2"/><w:basedOn w:val="Standard"/>');
  expect(parts["word/header1.xml"]).toContain("Internal");
  expect(parts["[Content_Types].xml"]).toContain('"/word/media/logo.png" ContentType="image/png"');
  expect(Object.entries(parts).join()).not.toMatch(/Old secret|old\.png/);
});

test.each([
  ["text", Buffer.from("Dear Sir"), /not a DOCX or DOTX/],
  ["a workbook", zip({ "xl/workbook.xml": "<workbook/>" }), /holds no Word document/],
  ["half a file", zip(TEMPLATE).slice(0, 300), /house.dotx is not valid DOCX/],
])("%s is refused as a template", (_, bytes, message) => expect(written(bytes)).rejects.toThrow(message));

const runs = (command, flag) => spawnSync(command, [flag]).status === 0;

describe.runIf(available("LibreOffice and pdftotext", runs("soffice", "--version") && runs("pdftotext", "-v")))(
  "LibreOffice",
  () => {
    test("puts each heading on the page that the contents were saved with", { timeout: 120_000 }, async () => {
      const { requirements, controls } = largeSpecification(60);
      const bytes = await written(undefined, { ...modelledSpecification(), requirements, controls });
      const cwd = scratch({ "a.docx": bytes });
      const profile = `-env:UserInstallation=${pathToFileURL(join(cwd, "profile"))}`;
      execFileSync("soffice", [profile, "--headless", "--convert-to", "pdf", "a.docx"], { cwd, stdio: "pipe" });
      const pages = execFileSync("pdftotext", ["-layout", "a.pdf", "-"], { cwd, encoding: "utf8" }).split("\f");
      const entries = [
        ...partsOf(bytes)["word/document.xml"].matchAll(
          />([^<]+)<\/w:t><\/w:r><w:r><w:tab\/><\/w:r><w:r><w:fldChar.*?>(\d+)<\/w:t>/g,
        ),
      ];
      const pageOf = (heading) =>
        1 + pages.findIndex((page) => page.split("\n").some((line) => line.trim() === heading));
      expect(entries.length).toBeGreaterThan(15);
      expect(entries.map(([, heading, page]) => [heading, Number(page)])).toEqual(
        entries.map(([, heading]) => [heading, pageOf(heading)]),
      );
    });
  },
);
