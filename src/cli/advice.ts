import type { ReqfuseError } from "../domain/errors.js";
import { quoted } from "../files/header.js";

/** How to change each setting on the command line, by the name that an error gives it in `fields.setting`. */
const ADVICE: Record<string, (choices: string[]) => string> = {
  allowSecrets: (ids) => `If it is not a secret, run with --allow-secrets ${ids.join(" ")}.`,
  baseline: (choices) => `Give --baseline with one of ${quoted(choices)}.`,
  catalog: () => "Put the file that it imports in the same folder, or name it with --catalog.",
  columns: () =>
    'To choose columns by header or letter, use --columns "id=…,text=…"; with "id=", the rows need no ids.',
  controls: () => "Name it with --controls.",
  send: () => "Add --send to allow that. The real import will reuse the replies.",
  extractor: () => "A model can look for them in prose: name one with --extractor.",
  models: () => "Name one with --model, as in --model ollama:qwen3:14b.",
  system: () => "Name its files or folders after the command.",
  price: () => "A price goes in reqfuse.yaml as `price: { input, output }`, in dollars per million tokens.",
  project: () => "Name another folder with --project.",
  url: () => "Give it with --url.",
  updates: (choices) => `--updates takes one of ${quoted(choices)}.`,
  trust: () => "\nIf you agree to all of them, run the command again with --trust.",
  sheet: (choices) => `To choose a sheet, use --sheet with one of ${quoted(choices)}.`,
};

/** An error's message, followed by the option that would fix it. */
export const explain = ({ message, fields: { setting = "", choices = [] } }: ReqfuseError): string =>
  [message, ADVICE[setting]?.(choices)].filter(Boolean).join(" ");
