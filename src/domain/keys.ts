import { createHash } from "node:crypto";

/**
 * A globally unique key, in the form of a UUID (version 8), that is the same for the same names.
 * Stored projects hold these, so the recipe must not change.
 */
export function derivedKey(...names: (string | number)[]): string {
  const hex = createHash("sha256").update(JSON.stringify(names)).digest("hex");
  return `${hex.slice(0, 8)}-${hex.slice(8, 12)}-8${hex.slice(13, 16)}-8${hex.slice(17, 20)}-${hex.slice(20, 32)}`;
}

/** Two copies of a project may give one label to different candidates, so its first wording is part of the key. */
export const candidateKey = (project: string, { id, text }: { id: string; text: string }): string =>
  derivedKey(project, "candidate", id, text);
