import type { Observer, Progress, Silence } from "../app/run/progress.js";
import { describeAccess } from "../domain/access.js";
import { ReqfuseError } from "../domain/errors.js";
import { formatCount, formatDollars, formatDuration, plural } from "../domain/wording.js";
import { warn } from "./output.js";

export interface Watcher extends Observer {
  signal: AbortSignal;
}

const REDRAW_MS = { terminal: 100, log: 10_000 };

/** Runs long work with a progress line on stderr. Ctrl-C stops it gracefully, and a second Ctrl-C stops it at once. */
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
  const advised = new Set<string>();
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
        for (const silence of progress.silences.filter(({ host }) => !advised.has(host))) {
          advised.add(silence.host);
          erase();
          warn(adviceOn(silence));
        }
      },
      onAccess: (access) => warn(access.map(describeAccess)),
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

const adviceOn = ({ host, seconds, timeoutSeconds }: Silence): string =>
  `There has been no reply from ${host} for ${seconds} s. A slow model may need longer: the timeout is ` +
  `${formatDuration(timeoutSeconds)} (--timeout-seconds). If the server hangs, stop with Ctrl-C, which keeps every finished call.`;

function describe(progress: Progress): string {
  const { done, failed, total, retries, silences, inputTokens, outputTokens, dollars, secondsLeft } = progress;
  return [
    `${formatCount(done)}/${formatCount(total)} calls`,
    failed > 0 && `${formatCount(failed)} not done`,
    ...silences.map(({ host, seconds }) => `no reply from ${host} for ${seconds} s`),
    retries > 0 && plural(retries, "repeated attempt"),
    `${formatCount(inputTokens)} tokens in, ${formatCount(outputTokens)} out`,
    dollars && formatDollars(dollars),
    secondsLeft && `${formatDuration(secondsLeft)} left`,
  ]
    .filter(Boolean)
    .join(" · ");
}
