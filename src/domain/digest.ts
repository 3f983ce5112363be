import { createHash } from "node:crypto";

/** A short fingerprint of JSON-serialisable content. Stored projects hold these, so the recipe must not change. */
export const digest = (...parts: unknown[]): string =>
  createHash("sha256").update(JSON.stringify(parts)).digest("hex").slice(0, 16);
