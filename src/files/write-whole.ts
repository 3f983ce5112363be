import { lstatSync, mkdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { messageOf, ReqfuseError } from "../domain/errors.js";

/** Writes beside the file and then swaps, so that a full disk or a kill leaves the old content whole. */
export function writeWhole(path: string, content: string | Uint8Array): void {
  const part = `${path}.${process.pid}.part`;
  try {
    mkdirSync(dirname(path), { recursive: true });
    const existing = lstatSync(path, { throwIfNoEntry: false });
    // A device, a pipe or a link must be written through, not replaced.
    if (existing && !existing.isFile()) writeFileSync(path, content);
    else {
      try {
        writeFileSync(part, content, { mode: existing?.mode });
        renameSync(part, path);
      } finally {
        rmSync(part, { force: true });
      }
    }
  } catch (cause) {
    if (["ENOSPC", "EDQUOT"].includes((cause as NodeJS.ErrnoException).code ?? ""))
      throw new ReqfuseError(`Cannot write ${path}: the disk is full. Free some space and try again.`, {
        code: "failed",
        cause,
      });
    const reason = messageOf(cause).split(",")[0];
    throw new ReqfuseError(`Cannot write ${path} (${reason}). Name a file in a folder that can be written.`, { cause });
  }
}
