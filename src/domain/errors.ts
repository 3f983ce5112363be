/** `failed` means that the work was tried and went wrong; the others, that the request itself must change. */
export type Trouble = "input" | "limit" | "not-found" | "conflict" | "failed";

/** Something the user can mend. Its message is one line that names the place, the cause and the fix. */
export class ReqfuseError extends Error {
  override readonly name = "ReqfuseError";
  readonly trouble: Trouble;

  constructor(message: string, { trouble = "input", cause }: { trouble?: Trouble; cause?: unknown } = {}) {
    super(message, { cause });
    this.trouble = trouble;
  }
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
