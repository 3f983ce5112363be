import { strToU8, zipSync } from "fflate";

const RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

const zip = (files: Record<string, string>) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, strToU8(text)])));

const xmlText = (text: string) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");

const cellXml = (at: string, value: string | number) =>
  typeof value === "number"
    ? `<c r="${at}"><v>${value}</v></c>`
    : `<c r="${at}" t="inlineStr"><is><t>${xmlText(value)}</t></is></c>`;

const rowXml = (cells: (string | number)[], index: number) =>
  `<row r="${index + 1}">${cells.map((value, column) => cellXml(String.fromCharCode(65 + column) + (index + 1), value)).join("")}</row>`;

/** A minimal XLSX of up to 26 columns. A sheet is its rows, or their XML. */
export function xlsx(
  sheets: Record<string, (string | number)[][] | string>,
  { hidden = [] as string[] } = {},
): Uint8Array {
  const names = Object.keys(sheets);
  return zip({
    "xl/workbook.xml": `<workbook xmlns:r="${RELATIONS}"><sheets>${names.map((name, n) => `<sheet name="${name}" sheetId="${n + 1}" r:id="r${n}"${hidden.includes(name) ? ' state="hidden"' : ""}/>`).join("")}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships>${names.map((_, n) => `<Relationship Id="r${n}" Type="${RELATIONS}/worksheet" Target="worksheets/sheet${n}.xml"/>`).join("")}</Relationships>`,
    ...Object.fromEntries(
      Object.values(sheets).map((rows, n) => [
        `xl/worksheets/sheet${n}.xml`,
        `<worksheet><sheetData>${typeof rows === "string" ? rows : rows.map(rowXml).join("")}</sheetData></worksheet>`,
      ]),
    ),
  });
}

/** A minimal DOCX. A paragraph that opens with "# " is a heading, and one that opens with "<w:" is its own XML. */
export function docx(paragraphs: string[]): Uint8Array {
  const body = paragraphs.map((text) => {
    if (text.startsWith("<w:")) return `<w:p>${text}</w:p>`;
    const style = text.startsWith("# ") ? '<w:pPr><w:pStyle w:val="Heading1"/></w:pPr>' : "";
    return `<w:p>${style}<w:r><w:t>${xmlText(text.replace(/^# /, ""))}</w:t></w:r></w:p>`;
  });
  return zip({
    "word/document.xml": `<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:body>${body.join("")}</w:body></w:document>`,
  });
}

/** The same archive, claiming another unpacked size for its last entry. */
export function claiming(archive: Uint8Array, size: number): Uint8Array {
  const bytes = Buffer.from(archive);
  bytes.writeUInt32LE(size, bytes.lastIndexOf("PK\x01\x02") + 24);
  return bytes;
}

/** A minimal PDF, with a line of text at each height. */
export function pdf(pages: [y: number, size: number, text: string][][], { encrypted = false } = {}): string {
  const objects = [
    "<</Type/Catalog/Pages 2 0 R>>",
    `<</Type/Pages/Count ${pages.length}/Kids[${pages.map((_, n) => `${5 + 2 * n} 0 R`).join(" ")}]>>`,
    "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
    `<</Filter/Standard/V 1/R 2/P -4/O<${"ab".repeat(32)}>/U<${"cd".repeat(32)}>>>`,
    ...pages.flatMap((lines, n) => {
      const content = lines.map(([y, size, text]) => `BT /F ${size} Tf 50 ${y} Td (${text}) Tj ET`).join("\n");
      return [
        `<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Resources<</Font<</F 3 0 R>>>>/Contents ${6 + 2 * n} 0 R>>`,
        `<</Length ${content.length}>>\nstream\n${content}\nendstream`,
      ];
    }),
  ];
  let file = "%PDF-1.4\n";
  let offsets = "0000000000 65535 f \n";
  for (const [n, object] of objects.entries()) {
    offsets += `${String(file.length).padStart(10, "0")} 00000 n \n`;
    file += `${n + 1} 0 obj\n${object}\nendobj\n`;
  }
  const trailer = `<</Size ${objects.length + 1}/Root 1 0 R${encrypted ? "/Encrypt 4 0 R/ID[<01><01>]" : ""}>>`;
  return `${file}xref\n0 ${objects.length + 1}\n${offsets}trailer\n${trailer}\nstartxref\n${file.length}\n%%EOF\n`;
}
