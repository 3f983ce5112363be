import type { Observer, Progress } from "../app/run/progress.js";
import { ReqfuseError } from "../domain/errors.js";
import { grouped } from "../domain/wording.js";
import { warn } from "./output.js";
import { money } from "./views/money.js";

export interface Watcher extends Observer {
  signal: AbortSignal;
}

const REDRAW_MS = { terminal: 100, log: 10_000 };

/** Runs long work with a progress line on stderr. Ctrl-C stops it in good order, and a second one at once. */
export async function watch<Result>(work: (watcher: Watcher) => Promise<Result>): Promise<Result> {
  const { stderr } = process;
  const stopping = new AbortController();
  const stop = (): void =>
    stopping.abort(
      new ReqfuseError("Stopped. Every finished call is kept, and the same command resumes.", { code: "failed" }),
    );
  process.once("SIGINT", stop).once("SIGTERM", stop);

  let latest: Progress | undefined;
  let shown = "";
  const erase = (): boolean => stderr.isTTY && stderr.write("\r\x1b[K");
  const draw = (): void => {
    const line = latest ? describe(latest) : "";
    if (stderr.isTTY) stderr.write(`\r\x1b[K${line.slice(0, (stderr.columns || 80) - 1)}`);
    else if (line !== shown) warn(line);
    shown = line;
  };
  const timer = setInterval(draw, stderr.isTTY ? REDRAW_MS.terminal : REDRAW_MS.log);

  try {
    const result = await work({
      signal: stopping.signal,
      onProgress: (progress) => {
        latest = progress;
      },
      onNote: (note) => {
        erase();
        warn(note);
      },
    });
    erase();
    if (latest && (stderr.isTTY || describe(latest) !== shown)) warn(describe(latest));
    return result;
  } finally {
    clearInterval(timer);
    erase();
    process.off("SIGINT", stop).off("SIGTERM", stop);
  }
}

function describe({ done, failed, total, inputTokens, outputTokens, dollars, secondsLeft }: Progress): string {
  return [
    `${grouped(done)}/${grouped(total)} calls`,
    failed > 0 && `${grouped(failed)} not done`,
    `${grouped(inputTokens)} tokens in, ${grouped(outputTokens)} out`,
    dollars && money(dollars),
    secondsLeft && `${duration(secondsLeft)} left`,
  ]
    .filter(Boolean)
    .join(" · ");
}

function duration(seconds: number): string {
  if (seconds < 90) return `${Math.ceil(seconds)} s`;
  return seconds < 5400 ? `${Math.round(seconds / 60)} min` : `${(seconds / 3600).toFixed(1)} h`;
}
