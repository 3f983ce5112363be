import { join } from "node:path";
import fc from "fast-check";
import { expect } from "vitest";
import { ReqfuseError } from "../../src/domain/errors.js";
import { scratch } from "./scratch.js";

/** The path of one scratch file. */
export const saved = (name: string, content: string | Uint8Array): string => join(scratch({ [name]: content }), name);

const splice = fc.record({
  at: fc.nat(),
  removed: fc.nat(12),
  inserted: fc.oneof(fc.string({ maxLength: 4 }), fc.constantFrom(..."\"{}[]<>,;:\n|#*&'", "null", "[]", "{}", "1")),
});

/** A valid file with a few stretches cut out or replaced. */
export const damaged = (text: string) =>
  fc.array(splice, { minLength: 1, maxLength: 3 }).map((splices) =>
    splices.reduce((result, { at, removed, inserted }) => {
      const start = at % (result.length + 1);
      return result.slice(0, start) + inserted + result.slice(start + removed);
    }, text),
  );

/** What a reader gives, or undefined if it refuses with one line. Any other failure fails the test. */
export async function readOrRefused<Result>(read: () => Result | Promise<Result>): Promise<Result | undefined> {
  try {
    return await read();
  } catch (error) {
    if (!(error instanceof ReqfuseError)) throw error;
    expect(error.message).not.toContain("\n");
    return undefined;
  }
}
