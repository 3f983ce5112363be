import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { ReqfuseError } from "../domain/errors.js";
import type { InputFile } from "./input-file.js";

/** A file's text, with line feeds for line ends. It is UTF-8 unless a byte-order mark says otherwise. */
export function textOf(file: InputFile): string {
  const text = decode(file);
  if (text.includes("\0")) throw notText(file);
  if (!/\S/.test(text)) throw new ReqfuseError(`${file.name} is empty. Check that it is the right file, and saved.`);
  return text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text;
}

function decode(file: InputFile): string {
  try {
    return new TextDecoder(getBOMEncoding(file.bytes) ?? "utf-8", { fatal: true }).decode(file.bytes);
  } catch {
    throw notText(file);
  }
}

const notText = ({ name }: InputFile): ReqfuseError =>
  new ReqfuseError(
    `${name} is binary, or text in another encoding than UTF-8. If it is text, save it as UTF-8 (in Excel, "CSV UTF-8").`,
  );
