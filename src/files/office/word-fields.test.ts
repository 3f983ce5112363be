import fc from "fast-check";
import { expect, it } from "vitest";
import { anyDamage, readOrRefused } from "../../../test/support/damage.js";
import { textRead, wordFile } from "../../../test/support/documents.js";
import { anyPhrase, each, escaped } from "../../../test/support/outline.js";
import { FEW_RUNS } from "../../../test/support/seed.js";

const run = (xml) => `<w:r>${xml}</w:r>`;
const mark = (type, form = "") => run(`<w:fldChar w:fldCharType="${type}"><w:ffData>${form}</w:ffData></w:fldChar>`);
const instruction = (text) => run(`<w:instrText>${text}</w:instrText>`);
const formField = (name, form) => mark("begin", form) + instruction(name) + mark("end");
const joined = (pieces) => ({ xml: each(pieces, ({ xml }) => xml), shown: each(pieces, ({ shown }) => shown) });

const plain = anyPhrase.map((text) => ({ xml: run(`<w:t>${escaped(text)}</w:t>`), shown: text }));
const box = fc.boolean().map((isTicked) => ({
  xml: formField("FORMCHECKBOX", `<w:checkBox><w:default w:val="1"/><w:checked w:val="${+isTicked}"/></w:checkBox>`),
  shown: isTicked ? "☒" : "☐",
}));
const list = fc.tuple(fc.tuple(anyPhrase, anyPhrase, anyPhrase), fc.nat(2)).map(([choices, chosen]) => {
  const entries = each(choices, (text) => `<w:listEntry w:val="${escaped(text)}"/>`);
  return {
    xml: formField("FORMDROPDOWN", `<w:ddList><w:result w:val="${chosen}"/>${entries}</w:ddList>`),
    shown: choices[chosen],
  };
});

/** Runs of text and fields, which may hold others both in their instruction and in their result. */
function content(depth) {
  if (depth === 0) return fc.oneof(plain, box, list);
  const inner = content(depth - 1);
  const field = fc.tuple(inner, inner).map(([condition, result]) => ({
    xml: mark("begin") + instruction("IF ") + condition.xml + mark("separate") + result.xml + mark("end"),
    shown: result.shown,
  }));
  const simple = inner.map(({ xml, shown }) => ({ xml: `<w:fldSimple w:instr="REF a">${xml}</w:fldSimple>`, shown }));
  return fc.array(fc.oneof(inner, field, simple), { minLength: 1, maxLength: 3 }).map(joined);
}

const fileOf = ({ xml }) => wordFile(`<w:p>${run("<w:t>Answer: </w:t>")}${xml}</w:p>`);

it("any nest of fields gives what Word shows, and nothing of an instruction", () =>
  fc.assert(
    fc.asyncProperty(content(2), async (paragraph) => {
      expect(await textRead("a.docx", fileOf(paragraph))).toBe(`Answer: ${paragraph.shown}`);
    }),
    FEW_RUNS,
  ));

it("damaged fields are read or refused", () =>
  fc.assert(
    fc.asyncProperty(content(2).map(fileOf).chain(anyDamage), async (bytes) => {
      expect((await readOrRefused(() => textRead("a.docx", bytes))) ?? "").not.toMatch(/undefined|\[object /);
    }),
    FEW_RUNS,
  ));
