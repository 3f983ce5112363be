// Generators of damaged input, each from a valid original, and the one rule that every reader must keep on it.

import fc from "fast-check";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { expect } from "vitest";
import { ReqfuseError } from "../../src/domain/errors.js";

const afterEdits = <Value, Edit>(
  original: Value,
  edit: fc.Arbitrary<Edit>,
  apply: (value: Value, edit: Edit) => Value,
) => fc.array(edit, { minLength: 1, maxLength: 3, size: "max" }).map((edits) => edits.reduce(apply, original));

/** Spread evenly, since fast-check's own numbers lean towards the ends of their range. */
const place = fc.noBias(fc.nat());

const splice = fc.record({
  at: place,
  removed: fc.nat(12),
  inserted: fc.oneof(fc.string({ maxLength: 4 }), fc.constantFrom(..."\"{}[]<>,;:\n|#*&'", "null", "[]", "{}", "1")),
});

/** A valid file with a few stretches cut out or replaced. */
export const damaged = (text: string) =>
  afterEdits(text, splice, (result, { at, removed, inserted }) => {
    const start = at % (result.length + 1);
    return result.slice(0, start) + inserted + result.slice(start + removed);
  });

export const damagedBytes = (bytes: Uint8Array) =>
  damaged(Buffer.from(bytes).toString("latin1")).map((text) => Buffer.from(text, "latin1"));

const ODD_TEXTS = ["", " ", "0", "-1", "1.5", "1e99", "4294967296", "NaN", "x", "%", "..", "__proto__", "constructor"];

/** Well-formed XML with other values in a few attributes, or with a few elements left out or repeated. */
const alteredXml = (xml: string) =>
  afterEdits(xml, fc.tuple(place, fc.constantFrom(...ODD_TEXTS), fc.nat(3)), (result, [at, value, kind]) => {
    const pattern = kind < 2 ? /(?<==")[^"]*(?=")/g : /<[\w:-]+[^<>]*\/>|<([\w:-]+)[^<>]*>[^<]*<\/\1>/g;
    const matches = [...result.matchAll(pattern)];
    const { index, 0: found } = matches[at % matches.length] ?? { index: 0, 0: "" };
    return result.slice(0, index) + [value, value, "", found + found][kind] + result.slice(index + found.length);
  });

const oddValue = fc.constantFrom(undefined, null, true, 0, -1, 1.5, 1e99, [], [null], [[]], {}, ...ODD_TEXTS);

const placesIn = (parent: object): [object, string][] =>
  Object.entries(parent).flatMap(([key, value]) => [
    [parent, key],
    ...(typeof value === "object" && value !== null ? placesIn(value) : []),
  ]);

/** Valid JSON with a few values left out, or replaced by ones of any type. */
export const alteredJson = (json: string) =>
  afterEdits(json, fc.tuple(place, oddValue), (result, [at, value]) => {
    const data = JSON.parse(result);
    const places = placesIn(data);
    const [parent, key] = places[at % places.length] ?? [{}, ""];
    Object.assign(parent, { [key]: value });
    return JSON.stringify(data);
  });

/** A valid zip with one of its parts damaged or missing. */
function withDamagedPart(archive: Uint8Array) {
  const parts = unzipSync(archive);
  return fc.noBias(fc.constantFrom(...Object.keys(parts))).chain((name) => {
    const { [name]: part, ...others } = parts;
    return fc
      .option(anyDamage(part), { freq: 10 })
      .map((bytes) => zipSync({ ...others, ...(bytes && { [name]: bytes }) }, { level: 0 }));
  });
}

/** Damage of each kind that suits the file: to its bytes, and to the structure of a zip, JSON or XML. */
export function anyDamage(content: string | Uint8Array): fc.Arbitrary<Uint8Array> {
  const bytes = Buffer.from(content);
  const text = strFromU8(bytes);
  const structural = text.startsWith("PK")
    ? withDamagedPart(bytes)
    : /^(\{\s*"|\[\s*\{)/.test(text)
      ? alteredJson(text).map((json) => strToU8(json))
      : text.startsWith("<") && alteredXml(text).map((xml) => strToU8(xml));
  const cutShort = place.map((length) => bytes.subarray(0, length % (bytes.length + 1)));
  return fc.noBias(
    fc.oneof(
      cutShort,
      { arbitrary: damagedBytes(bytes), weight: 2 },
      ...(structural ? [{ arbitrary: structural, weight: 5 }] : []),
    ),
  );
}

/** What JavaScript says of a bug, which a reader must not pass on as the reason for a refusal. */
const CRASH =
  /Cannot (read|set|destructure|convert)|is not (a function|iterable)|call stack|Invalid (array|string|count|time)|\[object /;

/** What a reader gives, or undefined if it refuses with one line. Any other failure fails the test. */
export async function readOrRefused<Result>(read: () => Result | Promise<Result>): Promise<Result | undefined> {
  try {
    return await read();
  } catch (error) {
    if (!(error instanceof ReqfuseError) || CRASH.test(error.message)) throw error;
    expect(error.message).not.toContain("\n");
    return undefined;
  }
}
