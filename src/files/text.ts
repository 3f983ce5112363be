import { isUtf8 } from "node:buffer";
import { legacyHookDecode } from "@exodus/bytes/encoding.js";
import { ReqfuseError } from "../domain/errors.js";
import type { InputFile } from "./input-file.js";

/** A file's text, with line feeds for line ends. A byte-order mark wins; what is not UTF-8 is in the `legacy` encoding. */
export function textOf({ name, bytes }: InputFile, legacy = "windows-1252"): string {
  const text = legacyHookDecode(bytes, isUtf8(bytes) ? "utf-8" : legacy);
  if (text.includes("\0")) throw new ReqfuseError(`${name} is binary. If it is text, save it as UTF-8.`);
  if (!/\S/.test(text)) throw new ReqfuseError(`${name} is empty. Check that it is the right file, and saved.`);
  return text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text;
}
