import { ReqfuseError } from "../domain/errors.js";
import type { InputFile } from "./input-file.js";

const opensWith = ({ bytes }: InputFile, signature: string): boolean =>
  bytes.toString("latin1", 0, signature.length) === signature;

/** Whether the file is a zip, as DOCX and XLSX are. Office's other container, which cannot be read, is refused. */
export function isOfficeFile(file: InputFile): boolean {
  if (opensWith(file, "\xd0\xcf\x11\xe0")) {
    throw new ReqfuseError(
      `${file.name} is encrypted, or in an old Office format. Save it as DOCX or XLSX, with no password.`,
    );
  }
  return isZip(file);
}

const isZip = (file: InputFile): boolean => opensWith(file, "PK\x03\x04");

export const isPdf = (file: InputFile): boolean => opensWith(file, "%PDF-");
