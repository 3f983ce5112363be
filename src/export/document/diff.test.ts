import { DomUtils, parseDocument } from "htmlparser2";
import mammoth from "mammoth";
import markdownIt from "markdown-it";
import { expect, test } from "vitest";
import { BASELINE, modelledSpecification } from "../../../test/support/modelled-specification.js";
import { renderDiff } from "../formats.js";

const entry = (id, text, reason) => ({
  ...{ id, text, title: null, rationale: null, verification: null, controls: [], elements: [], threats: [] },
  decisions: [{ by: "analyst", at: "2026-04-01T00:00:00Z", action: "Edited", reason, privateReason: "Ask legal" }],
});

const words = [
  { text: "Lock after ", change: "same" },
  { text: "five", change: "removed" },
  { text: "three", change: "added" },
  { text: " <tries>.", change: "same" },
];

const diff = {
  ...{ system: "Lockers", from: BASELINE, to: null, updatedAt: "2026-04-02T00:00:00Z", unchanged: 7 },
  added: [entry("REQ-009", "Log it.", null)],
  changed: [
    { ...entry("REQ-002", "Lock after three <tries>.", "Audit finding"), fields: [{ field: "text", diff: words }] },
  ],
  retired: [entry("REQ-004", "Fax it.", "No fax is left")],
  controls: [{ id: "8.10", before: null, after: "covered", reason: null }],
  risks: { added: modelledSpecification().risks, ended: [] },
  descriptionChanged: true,
  passages: [{ field: "design.md, Locks", diff: [{ text: "Doors stay open.", change: "added" }] }],
  confirmed: [{ id: "REQ-077", by: "analyst", at: "2026-04-01T00:00:00Z" }],
  ...{ overview: [], coverage: [], progress: [] },
};

const styleMap = ["r[style-name='Added'] => ins", "r[style-name='Removed'] => del"];

test.each([
  ["html", String, ["del", "ins"]],
  ["md", (text) => markdownIt({ html: true }).render(text), ["s", "strong"]],
  [
    "docx",
    async (bytes) => (await mammoth.convertToHtml({ buffer: Buffer.from(bytes) }, { styleMap })).value,
    ["del", "ins"],
  ],
])(
  "a diff as %s marks the words, and says who and why, but for private reasons",
  async (format, asHtml, [out, into]) => {
    const markup = await asHtml(await renderDiff(format, diff));
    expect(markup).toContain(`<${out}>five</${out}>`);
    expect(markup).toContain(`<${into}>three</${into}>`);
    const text = DomUtils.textContent(parseDocument(markup));
    for (const part of [
      "1 added, 1 changed, 1 retired, 7 unchanged",
      "<tries>.",
      "analyst: Edited. Reason: Audit finding.",
      "No fax is left",
      "Not considered",
      "Cameras watch",
      "Doors stay open.",
      "REQ-077",
    ]) {
      expect(text).toContain(part);
    }
    expect(text).not.toContain("Ask legal");
  },
);
