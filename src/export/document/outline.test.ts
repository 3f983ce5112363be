import fc from "fast-check";
import { strFromU8, unzipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { DOCUMENT_FORMATS, exportedBytes, exportedPage } from "../../../test/support/exported.js";
import {
  anySpecification,
  sampleControl,
  sampleRequirement,
  sampleSpecification,
} from "../../../test/support/specification.js";
import { printable } from "../../text/plain-text.js";
import { outlineOf } from "./outline.js";

const squeezed = (text) => text.replace(/\s/g, "");

/** Every piece of text in the outline, in reading order. */
function textsOf({ blocks }) {
  const spansOf = (block) =>
    block.spans ?? block.facts?.flatMap(({ spans }) => spans) ?? block.rows?.flat(2) ?? [block];
  return blocks.flatMap(spansOf).map(({ text }) => text);
}

describe.each(DOCUMENT_FORMATS)("%s", (format) => {
  test("marks what is stale, unset or unread", async () => {
    const { text } = await exportedPage(format, sampleSpecification());
    expect(text).toContain("Stale, to be confirmed: the text of control AC-2(1) changed");
    expect(text).toContain("after [to be set: lockout threshold] wrong ones");
    expect(text).toContain("Left unread: 5 of 12 candidates");
    expect(text).toContain("6 in all: 2 covered, 1 failed, 1 not applicable, 1 not applicable (unconfirmed), 1 open");
    expect(text).toContain("model-a (3 runs), model-b (3 runs)");
  });

  test("accounts for every control, and tells a person's exclusion from a model's", async () => {
    const text = squeezed((await exportedPage(format, sampleSpecification())).text);
    for (const row of [
      "AC-2(1) Account upkeep Covered REQ-001, REQ-004 (stale)",
      "8.10 Deletion Open No requirement has been accepted. 3 candidates unread",
      "8.23 Web filtering Not applicable No part of the system browses the web. Confirmed by analyst.",
      "Not applicable (unconfirmed) The description names no supplier. Proposed by models; no person has confirmed it.",
      "8.24 Cryptography Failed Drafting failed: every call timed out.",
    ]) {
      expect(text).toContain(squeezed(row));
    }
  });

  test("shows any text as it is, and never as markup", async () => {
    const ours =
      /^(html|head|meta|title|style|body|header|nav|main|h\d|p|br|a|strong|mark|blockquote|ul|li|d[ltd]|t(able|head|body|[rhd]))$/;
    const property = fc.asyncProperty(anySpecification, async (specification) => {
      const { text, elements } = await exportedPage(format, specification);
      const outline = outlineOf(printable(specification));
      const shown = squeezed(text);
      let position = 0;
      for (const piece of textsOf(outline).map(squeezed)) {
        expect(shown.slice(position)).toContain(piece);
        position = shown.indexOf(piece, position) + piece.length;
      }
      expect(elements.filter(({ name, attribs }) => !ours.test(name) || /^[^#]/.test(attribs.href ?? ""))).toEqual([]);
    });
    await fc.assert(property, format === "docx" ? { numRuns: 15 } : {});
  });
});

test.each(["html", "docx"])("every link in the %s leads to one place", async (format) => {
  const { elements } = await exportedPage(format, sampleSpecification());
  const targets = elements.flatMap(({ attribs }) => (attribs.id ? `#${attribs.id}` : []));
  const links = elements.flatMap(({ attribs }) => attribs.href ?? []);
  expect(new Set(targets).size).toBe(targets.length);
  expect(new Set(links)).toEqual(new Set(targets));
});

test("Word's bookmarks have distinct numbers", async () => {
  const body = strFromU8(unzipSync(await exportedBytes("docx", sampleSpecification()))["word/document.xml"]);
  const numbers = body.match(/(?<=<w:bookmarkStart [^>]*w:id=")\d+/g);
  expect(numbers.length).toBeGreaterThan(1);
  expect(new Set(numbers).size).toBe(numbers.length);
});

test("a requirement with two controls is set out once", () => {
  const texts = textsOf(outlineOf(sampleSpecification()));
  expect(texts.filter((text) => text === sampleRequirement().text)).toHaveLength(1);
});

test("a finished specification carries no warning", () => {
  const review = { candidates: 1, accepted: 1, rejected: 0, duplicates: 0, deferred: 0, open: 0 };
  const { blocks } = outlineOf(
    sampleSpecification({ requirements: [sampleRequirement()], controls: [sampleControl()], review }),
  );
  expect(blocks.filter(({ style }) => style === "warning")).toEqual([]);
});

test("models are not credited with a specification that none drafted", () => {
  const production = { runs: [], mergers: [], critics: [], method: "uniform", statements: 0 };
  expect(textsOf(outlineOf(sampleSpecification())).join()).toContain("Language models drafted");
  expect(textsOf(outlineOf(sampleSpecification({ production }))).join()).not.toContain("Language models drafted");
});
