import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { damaged, readOrRefused } from "../../test/support/damage.js";
import { docx, pdf } from "../../test/support/office.js";
import { saved } from "../../test/support/saved.js";
import { scratch } from "../../test/support/scratch.js";
import { hasShared, shared } from "../../test/support/shared.js";
import { descriptionFiles } from "./description-files.js";
import { readDescription } from "./read-description.js";

const read = (name, content) => readDescription([saved(name, content)]);
const outline = ({ passages }) => passages.map(({ heading, text }) => [heading, text]);

const MARKDOWN = `# Shop

Sells **books** to [readers](https://example.org), with \`Bearer\` <token>.

## Roles
- Clerk
  - refunds
- Owner

## Later
## Data
| Store | Holds |
|---|---|
| Orders | addresses |
`;

describe("a description", () => {
  it("keeps Markdown's headings, lists and tables, and a heading with nothing under it", async () => {
    const description = await read("shop.md", MARKDOWN);
    expect(description.title).toBe("Shop");
    expect(outline(description)).toEqual([
      ["Shop", "Sells books to readers, with Bearer <token>."],
      ["Shop › Roles", "- Clerk\n  - refunds\n- Owner"],
      ["Shop", "Later"],
      ["Shop › Data", "| Store | Holds |\n| Orders | addresses |"],
    ]);
  });

  it("keeps the tags that Markdown only mentions, and what follows them", async () => {
    const markdown = `# Shop\n\nIt strips <script>x()</script> and <pre>.\n\n<style>p{}</style>\n\n<script> tags are banned.\n\n## Pay\n\nBy **card**, after </script>.`;
    expect(outline(await read("shop.md", markdown))).toEqual([
      ["Shop", "It strips <script>x()</script> and <pre>.\n\n<script> tags are banned."],
      ["Shop › Pay", "By card, after </script>."],
    ]);
  });

  it("keeps a DOCX's fields and powers", async () => {
    const run = (text, look = "") => `<w:r><w:rPr>${look}</w:rPr><w:t xml:space="preserve">${text}</w:t></w:r>`;
    const field = `<w:fldSimple w:instr="TITLE">${run("Shop")}</w:fldSimple>`;
    const paragraph = field + run(" has 2") + run("128", '<w:vertAlign w:val="superscript"/>') + run(" keys.");
    expect((await read("a.docx", docx([paragraph]))).passages[0].text).toBe("Shop has 2^128 keys.");
  });

  it("reads what an HTML page shows, with each row of a table complete", async () => {
    const html = `<html><head><style>p{}</style><script>x()</script></head><nav>Home</nav><b><h1>Shop</h1>
      <p>Fish &amp; <del>chips</del><p hidden>Unseen</p></b>
      <table><tr><th>Zone<th>Host<tr><td rowspan=2>DMZ<td>web<tr><td>mail</table>`;
    expect(outline(await read("shop.html", html))).toEqual([
      ["Shop", "Fish & ~~chips~~\n\n| Zone | Host |\n| DMZ | web |\n| DMZ | mail |"],
    ]);
  });

  it("finds the headings of plain text and of DOCX", async () => {
    expect(outline(await read("a.txt", "Shop\n====\nSells <b>.\n\n1.2 Staff roles\n\nClerks."))).toEqual([
      ["Shop", "Sells <b>."],
      ["Shop › 1.2 Staff roles", "Clerks."],
    ]);
    expect(outline(await read("a.docx", docx(["# Shop", "Sells <b>."])))).toEqual([["Shop", "Sells <b>."]]);
  });

  it("repeats a long table's header in each of its passages", async () => {
    const rows = Array.from({ length: 200 }, (_, n) => `| host ${n} | serves the shop's pages |`);
    const { passages } = await read("a.md", ["| Host | Job |", "|-|-|", ...rows].join("\n"));
    expect(passages.length).toBeGreaterThan(5);
    expect(passages.filter(({ text }) => !text.startsWith("| Host | Job |\n| host"))).toEqual([]);
  });

  it("gives text that recurs an id for each place", async () => {
    const { passages } = await read("a.md", "# A\nNone.\n# B\nNone.");
    expect(new Set(passages.map(({ id }) => id)).size).toBe(2);
  });

  it("is titled by its file if it opens with a chapter", async () =>
    expect((await read("book_shop.md", "# Introduction\nText.")).title).toBe("book shop"));

  it("reads or refuses damaged Markdown and HTML, and never gives an empty passage", () =>
    fc.assert(
      fc.asyncProperty(fc.constantFrom("a.md", "a.html", "a.txt"), damaged(MARKDOWN), async (name, text) => {
        const description = await readOrRefused(() => read(name, text));
        expect(description?.passages.filter(({ text }) => !text.trim()) ?? []).toEqual([]);
      }),
    ));
});

describe("a PDF", () => {
  const page = (number, heading) => [
    [760, 16, heading],
    [730, 10, `The ${heading} service keeps its own records, and hands`],
    [718, 10, `them to nobody but the owner of ${heading}.`],
    [690, 10, `${heading} is run by two people.`],
    [30, 10, `Page ${number} of 3`],
  ];

  it("keeps pages, headings and paragraphs, and drops the running footer", async () => {
    const { passages } = await read("a.pdf", pdf([page(1, "Orders"), page(2, "Stock"), page(3, "Post")]));
    expect(passages.map(({ page, heading }) => `${page} ${heading}`)).toEqual(["1 Orders", "2 Stock", "3 Post"]);
    expect(passages[1].text).toBe(
      "The Stock service keeps its own records, and hands them to nobody but the owner of Stock.\n\nStock is run by two people.",
    );
  });

  it("says that it is empty, encrypted or broken", async () => {
    await expect(read("a.pdf", pdf([[], []]))).rejects.toThrow(/has no text/);
    await expect(read("a.pdf", pdf([page(1, "Orders")], { encrypted: true }))).rejects.toThrow(/is encrypted/);
    await expect(read("a.pdf", "%PDF-1.4 and no more")).rejects.toThrow(/not valid PDF/);
  });
});

describe("a folder", () => {
  const filesOf = ({ passages }) => passages.map(({ file }) => file);

  it("is read in natural order, without hidden files, packages, links or empty pages", async () => {
    const names = ["10.md", "2.txt", "README.md", "api/a.md", ".git/a.md", "node_modules/a.md", "code.ts", "old.doc"];
    const folder = scratch({ ...Object.fromEntries(names.map((name) => [name, `Of ${name}`])), "empty.md": "" });
    symlinkSync(saved("private.md", "Private"), join(folder, "link.md"));
    const description = await readDescription([folder, join(folder, "10.md")]);
    expect(filesOf(description)).toEqual(["README.md", "2.txt", "10.md", "api/a.md"]);
    expect(description.omissions).toEqual([
      expect.stringMatching(/old.doc .* Save it as DOCX or PDF/),
      "Left out (of a type that is not read from a folder): code.ts.",
      "Left out (a link whose target is outside the description's folder): link.md.",
      "Left out (hidden or installed): node_modules/.",
    ]);
  });

  it("follows SUMMARY.md", async () => {
    const folder = scratch({ "SUMMARY.md": "* [B](b.md)\n* [A](a.md)\n* [Out](../x.md)", "a.md": "a", "b.md": "b" });
    expect(await descriptionFiles([folder])).toEqual(["b.md", "a.md", "SUMMARY.md"].map((name) => join(folder, name)));
  });

  it("tells files of one name apart", async () => {
    const folder = scratch({ "web/README.md": "Web", "api/README.md": "API" });
    const description = await readDescription([join(folder, "web"), join(folder, "api")]);
    expect(filesOf(description)).toEqual(["README.md", "api/README.md"]);
  });

  it("with no document is refused", () =>
    expect(readDescription([scratch()])).rejects.toThrow(/contains no documents/));
});

describe.runIf(hasShared())("real descriptions", () => {
  const wordsOf = (text) => text.match(/\p{L}{4,}/gu) ?? [];
  const system = (path) => shared("inputs/systems", path);

  it.each([
    "harbor-registry",
    "govstack-payments",
    "x-road/arc-g_x-road_arhitecture.md",
    "corona-warn-app/scoping_document.de.md",
    "corona-warn-app/scoping_document.md",
  ])("%s loses no word, and keeps no markup", async (path) => {
    const { passages, secrets } = await readDescription([system(path)]);
    const text = passages.map(({ heading, text }) => `${heading}\n${text}`).join("\n");
    const source = (await descriptionFiles([system(path)])).map((file) => readFileSync(file, "utf8")).join("\n");
    const shown = source.replace(/<!--.*?-->|<[^<>]*>|\]\([^)]*\)+|\{%.*?%\}|&\w+;|```[^\n]*|https?:\S+/gs, " ");
    const squeezed = text.replace(/\P{L}+/gu, "");
    expect([...new Set(wordsOf(shown))].filter((word) => !squeezed.includes(word))).toEqual([]);
    expect(secrets).toBeUndefined();
    expect(text).not.toMatch(/<t[dr]\b|\{%|&#x20;|<a /);
  });

  it.each([
    ["x-road/arc-g_x-road_arhitecture_1.4_Y-879-3.docx", 3467, "2 System Components › 2.2 Security Server"],
    ["dp3t/DP3T - Data Protection and Security.pdf", 3934, "3. Handling infected patients › Data protection"],
  ])("%s has about %i words, under its headings", async (path, words, heading) => {
    const { passages } = await readDescription([system(path)]);
    const text = passages.map(({ text }) => text).join(" ");
    expect(text.split(/[\s|]+/).length / words).toBeGreaterThan(0.93);
    expect(text).not.toContain("\u200b");
    expect(passages.some((passage) => passage.heading.endsWith(heading))).toBe(true);
  });
});

it("keeps no timing marks of the scan for secrets, which would slow each later scan", async () => {
  await read("shop.md", MARKDOWN);
  expect(performance.getEntriesByType("mark").filter(({ name }) => name.startsWith("@core"))).toEqual([]);
});
