import type { Access } from "./access.js";

/** `failed` means that the work was tried and went wrong; the others, that the request itself must change. */
export type ErrorCode =
  "input" | "limit" | "not-found" | "conflict" | "failed" | "signed-out" | "forbidden" | "rate-limit";

/** What an error is about, so that a program need not read its message. */
export interface ErrorFields {
  candidate?: string;
  control?: string;
  /** The numbers of the decisions that block it. */
  decisions?: number[];
  /** In a conflict: what the caller saw or asked for, and the current value. */
  yours?: string;
  theirs?: string;
  file?: string;
  /** The files and hosts that lack consent. */
  access?: Access[];
  /** The setting that would fix it, as the library names it. The CLI and the workbench each word their own advice. */
  setting?: string;
  /** What that setting could be. */
  choices?: string[];
}

interface ErrorOptions extends ErrorFields {
  code?: ErrorCode;
  cause?: unknown;
}

/** Something the user can fix. Its message is one line that names the place, the cause and the fix. */
export class ReqfuseError extends Error {
  override readonly name = "ReqfuseError";
  readonly code: ErrorCode;
  readonly fields: ErrorFields;

  constructor(message: string, { code = "input", cause, ...fields }: ErrorOptions = {}) {
    super(message, { cause });
    this.code = code;
    this.fields = fields;
  }
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
