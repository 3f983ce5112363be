#!/usr/bin/env node
import { CommanderError, createProgram } from "./program.js";

const EXIT = { failed: 1, badInput: 2 };

// A reader such as `head` may close the pipe once it has seen enough.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code === "EPIPE") return;
  const cause = error.code === "ENOSPC" ? "the disk is full. Free some space and try again" : error.message;
  process.stderr.write(`error: Cannot write the output: ${cause}.\n`);
  process.exit(EXIT.failed);
});

try {
  const program = await createProgram(process.argv.slice(2));
  await program.parseAsync();
} catch (error) {
  process.exitCode = await report(error);
}

/** The one place where an error becomes a line and an exit code. */
async function report(error: unknown): Promise<number> {
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : EXIT.badInput;
  const { messageOf, ReqfuseError } = await import("../domain/errors.js");
  const { warn } = await import("./output.js");
  if (error instanceof ReqfuseError) {
    warn(`error: ${(await import("./advice.js")).explain(error)}`);
    return error.code === "failed" || error.code === "conflict" ? EXIT.failed : EXIT.badInput;
  }
  if (process.env.REQFUSE_DEBUG) throw error;
  warn(`error: ${messageOf(error)} (This is a bug in reqfuse. Set REQFUSE_DEBUG=1 to see where.)`);
  return EXIT.failed;
}
