import { truncateSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { claiming, docx } from "../../test/support/office.js";
import { saved } from "../../test/support/saved.js";
import { scratch } from "../../test/support/scratch.js";
import { LIMITS } from "../domain/limits.js";
import { checkArchive } from "./archive.js";
import { gather, readInput } from "./input-file.js";
import { parseJson } from "./json.js";
import { markdownBlocks } from "./markdown.js";
import { parseMarkup } from "./markup.js";
import { isOfficeFile } from "./signature.js";
import { textOf } from "./text.js";
import { parseYaml } from "./yaml.js";

const file = (content) => ({ name: "f", bytes: Buffer.from(content) });

describe("a file", () => {
  it("is refused if it is missing or a folder", async () => {
    await expect(readInput(join(scratch(), "none"))).rejects.toThrow(/none does not exist/);
    await expect(readInput(scratch())).rejects.toThrow(/is a folder/);
  });

  it("is refused past the size limit, as is an endless stream", async () => {
    const path = saved("large", "");
    truncateSync(path, LIMITS.fileBytes + 1);
    await expect(readInput(path)).rejects.toThrow(/limit of 100 MB/);
    const chunk = new Uint8Array(2 ** 20);
    const endless = (async function* () {
      while (true) yield chunk;
    })();
    await expect(gather("stream", endless)).rejects.toThrow(/limit of 100 MB/);
  });

  it.each([
    [" \n", /is empty/],
    ["a\0b", /is binary/],
  ])("that holds %j is no text", (content, message) => expect(() => textOf(file(content))).toThrow(message));

  it("that Excel saved on Windows is text", () => expect(textOf(file([0x43, 0x92, 0xe9]))).toBe("C’é"));

  it("in Office's encrypted container says so", () =>
    expect(() => isOfficeFile(file([0xd0, 0xcf, 0x11, 0xe0]))).toThrow(/encrypted, or in an old Office format/));
});

describe("an archive", () => {
  const archive = docx(["word ".repeat(10_000)]);

  it("is refused if it claims to unpack past the limit", () =>
    expect(checkArchive(file(claiming(archive, LIMITS.unpackedBytes + 1)))).rejects.toThrow(/limit of 500 MB/));

  it("is refused if it unpacks to more than it claims", () =>
    expect(checkArchive(file(claiming(archive, 100)))).rejects.toThrow(/too many bytes/));
});

describe("nesting", () => {
  it.each(
    Object.entries({
      JSON: (depth) => parseJson("[".repeat(depth) + "]".repeat(depth), "f"),
      YAML: (depth) => parseYaml(`${"- ".repeat(depth)}x`, "f"),
      XML: (depth) => parseMarkup("<a>".repeat(depth), { place: "f", xml: true }),
      Markdown: (depth) => markdownBlocks(file(`${">".repeat(depth - 1)} x`)),
    }),
  )("in %s may reach 100 levels, and no more", (_, parse) => {
    expect(parse(100)).toHaveLength(1);
    for (const depth of [101, 10_000]) expect(() => parse(depth)).toThrow(/limit of 100 levels/);
  });

  it("is not counted within JSON's strings", () =>
    fc.assert(
      fc.property(fc.array(fc.string({ unit: fc.constantFrom("[".repeat(101), '"', "\\") })), (strings) => {
        expect(parseJson(JSON.stringify(strings), "f")).toEqual(strings);
      }),
    ));

  it("cannot be smuggled in through YAML's aliases", () => {
    const doubling = Array.from({ length: 40 }, (_, n) => `a${n + 1}: &a${n + 1} [*a${n}, *a${n}]`);
    expect(() => parseYaml([`a0: &a0 ${"x".repeat(9000)}`, ...doubling].join("\n"), "f")).toThrow(/expands past/);
    expect(() => parseYaml("&loop [*loop]", "f")).toThrow(/limit of 100 levels/);
  });
});

it("names the line of a mistake in JSON", () =>
  expect(() => parseJson('{\n"a": 1,\n}', "f.json")).toThrow(/f.json, line 3 is not valid JSON/));
