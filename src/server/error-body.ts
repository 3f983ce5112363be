import { type ErrorCode, type ErrorFields, messageOf, ReqfuseError } from "../domain/errors.js";

/** An error as it is sent. Programs go by `code` and `fields`; `message` is for people. */
export interface ErrorBody {
  message: string;
  code: ErrorCode;
  fields: ErrorFields;
}

export function errorBodyOf(error: unknown): ErrorBody {
  if (error instanceof ReqfuseError) return { message: error.message, code: error.code, fields: error.fields };
  return { message: `${messageOf(error)} (This is a bug in reqfuse.)`, code: "failed", fields: {} };
}
