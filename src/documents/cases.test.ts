import { describe, expect, it } from "vitest";
import { hasShared, shared } from "../../test/support/shared.js";
import { readDescription } from "./read-description.js";

describe.runIf(hasShared())("files that were once misread", () => {
  it.each([
    ["docx-checkboxes/input.docx", /☒ Owners.*☐ Payment.*☐ Yes ☒ No/s, /☒ Yes/],
    ["struck-out-text", /~~plain FTP~~.*~~eight hours~~.*~~plain FTP~~/s, /over plain/],
    ["docx-hidden-text", /one database/, /mainframe/],
    ["docx-equation", /when k≥3 keepers/, /when keepers/],
    ["pdf-superscripts", /2\^32.*TLS 1\.2\^3/, /232|1\.23/],
    ["pdf-empty-cells", /\| Purger \| {2}\| {2}\| X \|/, /Purger \| X/],
    ["asciidoc-includes", /PostgreSQL.*VPN/s, /Dropped|source,xml/],
    ["openapi-indentation", /\n {2}\/health:\n {4}get:\n {6}security: \[\]/, /\nsecurity: \[\]/],
    ["drawio-compressed", /Kiosk → Ledger: card number/, /lZBd/],
    ["folder-skips-diagrams", /tape.*over HTTP.*openapi: 3.*flowchart/s, /= Backups/],
    ["confluence-word-export", /keeper’s badge opens the gate/, /MIME/],
    ["csv-windows-1252/input.csv", /keeper’s/, /\ufffd/],
    ["csv-windows-1252/input.htm", /keeper’s/, /\ufffd/],
  ])("%s is read as its author sees it", async (path, right, wrong) => {
    const { passages } = await readDescription([shared("cases/files", path)]);
    const text = passages.map(({ heading, text }) => `${heading}\n${text}`).join("\n");
    expect(text).toMatch(right);
    expect(text).not.toMatch(wrong);
  });
});
