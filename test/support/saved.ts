import { join } from "node:path";
import { scratch } from "./scratch.js";

/** The path of one scratch file. */
export const saved = (name: string, content: string | Uint8Array): string => join(scratch({ [name]: content }), name);
