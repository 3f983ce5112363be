import fc from "fast-check";
import { strFromU8, unzipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { DOCUMENT_FORMATS, exportedBytes, exportedPage } from "../../../test/support/exported.js";
import { modelledSpecification } from "../../../test/support/modelled-specification.js";
import {
  anySpecification,
  sampleControl,
  sampleRequirement,
  sampleSpecification,
} from "../../../test/support/specification.js";
import { outstandingFacts } from "../../specification/outstanding.js";
import { printable } from "../../text/plain-text.js";
import { outlineOf } from "./outline.js";

const squeezed = (text) => text.replace(/\s/g, "");

/** Every piece of text in the outline, in reading order. */
function textsOf({ blocks }) {
  const spansOf = (block) =>
    block.spans ?? block.facts?.flatMap(({ spans }) => spans) ?? block.rows?.flat(2) ?? [block];
  return blocks.flatMap(spansOf).map(({ text = "" }) => text);
}

describe.each(DOCUMENT_FORMATS)("%s", (format) => {
  test("marks what is stale, unset or unread", async () => {
    const { text } = await exportedPage(format, sampleSpecification());
    expect(text).toContain("Stale, to be confirmed: the text of control AC-2(1) changed");
    expect(text).toContain("after [to be set: lockout threshold] wrong ones");
    expect(text).toContain("Left unread: 5 of 12 candidates");
    expect(text).toContain(
      "6 controls were considered: 2 covered, 1 failed, 1 not applicable, 1 not applicable (unconfirmed), 1 open",
    );
    expect(text).toContain("model-a (3 runs), model-b (3 runs)");
  });

  test("accounts for every control, and tells a person's exclusion from a model's", async () => {
    const text = squeezed((await exportedPage(format, sampleSpecification())).text);
    for (const row of [
      "Covered by REQ-001, REQ-004 (stale)",
      "8.10 Deletion Undecided No requirement has been accepted. 3 candidates unread",
      "8.23 Web filtering No No part of the system browses the web. Confirmed by analyst.",
      "No (unconfirmed) The description names no supplier. Proposed by models; no person has confirmed it.",
      "8.24 Cryptography Undecided Drafting failed: every call timed out.",
    ]) {
      expect(text).toContain(squeezed(row));
    }
  });

  test("shows any text as it is, and never as markup", async () => {
    const ours =
      /^(html|head|meta|title|style|body|header|nav|main|h\d|p|br|a|strong|small|mark|blockquote|ul|li|d[ltd]|t(able|head|body|[rhd]))$/;
    const property = fc.asyncProperty(anySpecification, async (specification) => {
      const { text, elements } = await exportedPage(format, specification);
      const outline = await outlineOf(printable(specification));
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
  const { elements } = await exportedPage(format, modelledSpecification());
  const targets = elements.flatMap(({ attribs }) => (attribs.id ? `#${attribs.id}` : []));
  const links = elements.flatMap(({ attribs }) => attribs.href ?? []);
  expect(new Set(targets).size).toBe(targets.length);
  expect(links.length).toBeGreaterThan(20);
  expect(links.filter((link) => !targets.includes(link))).toEqual([]);
});

test("Word's bookmarks have distinct numbers", async () => {
  const body = strFromU8(unzipSync(await exportedBytes("docx", sampleSpecification()))["word/document.xml"]);
  const numbers = body.match(/(?<=<w:bookmarkStart [^>]*w:id=")\d+/g);
  expect(numbers.length).toBeGreaterThan(1);
  expect(new Set(numbers).size).toBe(numbers.length);
});

const bodyOf = async (specification) => textsOf(await outlineOf(specification, { appendix: false })).join("");

test("the scope says how much of each catalogue was considered", async () => {
  const body = await bodyOf(modelledSpecification());
  expect(body).toContain("1 of its 287 controls was considered: 1 covered. The other 286 were not.");
  expect(body).toContain("no claim about X-1, X-2");
  expect(body).toContain("5 of its 5 controls were considered");
});

test("the body has threats, risks, retired requirements, assumptions and questions", async () => {
  const body = await bodyOf(modelledSpecification());
  for (const part of [
    "T3 Flooding",
    "Unaddressed",
    "Cameras watch the kiosks",
    "(overdue)",
    "Merged into REQ-001",
    "In the depot",
    "Who may add staff?",
    "Staff console (back office)",
  ]) {
    expect(body).toContain(part);
  }
  expect(body).toContain("High. A model's suggestion: Codes are short.");
});

test("passages, votes, the method and digests are only in the appendix", async () => {
  const specification = modelledSpecification();
  const whole = textsOf(await outlineOf(specification)).join("");
  const body = await bodyOf(specification);
  for (const part of [
    sampleRequirement().passages[0].text,
    "5 of 6 runs",
    "uniform",
    "9f2c41d07be3a655",
    "0123456789abcdef",
  ]) {
    expect(whole).toContain(part);
    expect(body).not.toContain(part);
  }
});

test.each(DOCUMENT_FORMATS)("the title page of the %s says who approved which version", async (format) => {
  const pageOf = async (specification) => squeezed((await exportedPage(format, specification)).text);
  const approved = modelledSpecification();
  expect(await pageOf(approved)).toMatch(/Version:?1\.0Status:?Approved.*leadSecuritylead2026-03-06.*Firstissue/);
  expect(await pageOf({ ...approved, baseline: { ...approved.baseline, approvals: [] } })).toMatch(
    /Status:?Awaitingapproval/,
  );
  expect(await pageOf({ ...approved, baseline: null })).toMatch(/Status:?Draft/);
});

test("a model too large for a page is drawn by its trust zones", async () => {
  const ids = Array.from({ length: 160 }, (_, index) => `E${index}`);
  const elements = ids.map((id, index) => ({
    id,
    name: id,
    otherNames: [],
    kind: "device",
    zone: `Zone ${index % 2}`,
    passages: [],
  }));
  const flows = ids
    .slice(1)
    .map((to, index) => ({ id: `F${index}`, from: ids[index], to, label: "data", passages: [] }));
  const { blocks } = await outlineOf(
    sampleSpecification({ systemModel: { elements, flows, threats: [], questions: [] } }),
  );
  expect(blocks.find(({ kind }) => kind === "diagram").svg).toMatch(/80 to Zone 1.*79 to Zone 0/s);
});

test("a finished specification carries no warning", async () => {
  const review = { ...sampleSpecification().review, unread: 0 };
  const { blocks } = await outlineOf(
    sampleSpecification({ requirements: [sampleRequirement()], controls: [sampleControl()], review }),
  );
  expect(blocks.filter(({ style }) => style === "warning")).toEqual([]);
});

test("models are not credited with a specification that none drafted", async () => {
  const production = { runs: [], mergers: [], critics: [], method: "uniform", statements: 0 };
  expect(textsOf(await outlineOf(sampleSpecification())).join()).toMatch(/language model/i);
  expect(textsOf(await outlineOf(sampleSpecification({ production }))).join()).not.toMatch(/language model/i);
});

test("the outstanding matters name open questions, unaddressed threats and controls that lack a value", () => {
  const specification = modelledSpecification();
  const { systemModel } = specification;
  const threat = { ...systemModel.threats[0], id: "T99", severity: "critical" };
  const changed = { ...systemModel, threats: [threat], questions: [{ id: "Q7", text: "Who?" }] };
  expect(outstandingFacts({ ...specification, systemModel: changed })).toMatchObject({
    "Unaddressed threats": expect.stringContaining("1 critical (T99)"),
    "Open questions": expect.stringContaining("(Q7)"),
    "Control values": expect.stringContaining("(AC-2(1))"),
  });
  const filled = { ...specification, parameters: { "automated means": "a script" } };
  expect(outstandingFacts(filled)).not.toHaveProperty("Control values");
});
