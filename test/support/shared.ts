import { existsSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("../../../shared", import.meta.url));

/** A path in the third-party data that lies beside the repository. */
export const shared = (...parts: string[]): string => join(root, ...parts);

/** For `describe.runIf`: a missing prerequisite skips aloud, unless `.ci/run` has demanded every test. */
export function available(what: string, present: boolean): boolean {
  if (present) return true;
  if (process.env.REQFUSE_TEST_ALL) throw new Error(`${what} is missing, and REQFUSE_TEST_ALL is set`);
  console.warn(`Skipping the tests that need ${what}.`);
  return false;
}

export const hasShared = (): boolean => available("../shared", existsSync(root));
