import { createHash } from "node:crypto";
import { basename } from "node:path";
import type { Evidence } from "../domain/evidence.js";
import { readInput } from "../files/input-file.js";

type EvidenceFile = NonNullable<Evidence["file"]>;

export const nameAndDigest = ({ name, bytes }: { name: string; bytes: Uint8Array }): EvidenceFile => ({
  name: basename(name),
  sha256: createHash("sha256").update(bytes).digest("hex"),
});

/** What an `evidence` decision keeps of a file. */
export const evidenceFile = async (path: string): Promise<EvidenceFile> => nameAndDigest(await readInput(path));
