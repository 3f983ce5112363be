import { type DestinationStream, type Logger, pino } from "pino";

/** A message may quote a description or a provider's reply, so of an error only its kind and its place are logged. */
function withoutMessage(error: Error & { code?: unknown }): object {
  const frames = String(error?.stack).replace(String(error?.message), "").split("\n");
  return {
    type: error?.name,
    code: error?.code,
    cause: Object(error?.cause).code,
    at: frames.filter((line) => /^\s+at /.test(line)).map((line) => line.trim().slice("at ".length)),
  };
}

/** One line of JSON per event. People and projects appear as ids, and routes as patterns. */
export const createLog = (destination: DestinationStream): Logger =>
  pino(
    {
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (level) => ({ level }) },
      serializers: { err: withoutMessage },
    },
    destination,
  );
