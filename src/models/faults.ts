import { APICallError } from "@ai-sdk/provider";
import { ZodError } from "zod";
import { messageOf, ReqfuseError } from "../domain/errors.js";
import { CallFailure } from "../domain/question.js";
import { OversizedReply } from "./model-fetch.js";
import type { CallSettings } from "./transport.js";

export type Setting = keyof CallSettings;

type RefusalKind =
  "key" | "quota" | "region" | "not-found" | "images" | "too-long" | "filtered" | "rejected" | "rate-limit" | "server";

/** An objection to the size of the limit on the reply, with the numbers that the server named. */
export interface LimitFault {
  /** `overflow` is of prompt and reply together. */
  problem: "too-low" | "too-high" | "overflow";
  numbers: number[];
}

/** What went wrong with one attempt, whichever provider it was. */
export interface Fault {
  /** `lost` and `runaway` calls may have been billed: one broke off, and the other went on past a limit. */
  kind: RefusalKind | "setting" | "unreachable" | "certificate" | "unusable" | "lost" | "runaway";
  /** The server's or the system's own words, which may hold a secret. */
  said: string;
  /** What a `setting` fault names. */
  settings?: Setting[];
  limit?: LimitFault;
  /** For `not-found`, the models that the endpoint does serve. */
  offered?: string[];
  /** How long the server asked us to wait. */
  waitSeconds?: number;
}

/** Providers disagree on status codes, so the words of the body decide where they can. The first match wins. */
const REFUSALS: readonly [kind: RefusalKind, status: RegExp, words?: RegExp][] = [
  ["quota", /402/],
  // Google words a limit per minute just as OpenAI words an empty account, so "quota" alone says nothing.
  [
    "quota",
    /200|4../,
    /insufficient.(quota|credits)|credits (are )?depleted|credit balance|billing_hard_limit|usage limits|spend(ing)? (limit|cap)/i,
  ],
  ["region", /40[03]/, /location is not supported|unsupported.countr|territory not supported/i],
  ["too-long", /413/],
  ["too-long", /429/, /request too large/i],
  ["rate-limit", /429/],
  ["filtered", /40[03]/, /content.?(filter|policy|management)|invalid_prompt|flagged|moderation/i],
  ["key", /40[137]/],
  ["key", /400/, /api.key/i],
  [
    "too-long",
    /400|422|500/,
    /context.(length|size|window|limit)|(prompt|input) is too long|input token count|`inputs` (tokens \+|must have less)/i,
  ],
  [
    "images",
    /40[04]|422|500/,
    /(not support|unsupported|no endpoints).{0,60}(image|vision|multi.?modal)|(image|vision).{0,60}(not|only) supported|not a multi.?modal/i,
  ],
  ["not-found", /3..|40[45]/],
  [
    "not-found",
    /400/,
    /invalid.model|unknown.model|model.{0,80}(not.found|not.exist|is invalid)|on-demand throughput/i,
  ],
  ["server", /200|5..|40[89]|42[45]/],
];

const SETTING_WORDS: readonly [Setting, RegExp][] = [
  ["temperature", /temperature/i],
  ["maxOutputTokens", /max(imum)?.?(completion|output|new)?.?tokens|num_predict/i],
  ["schema", /response.?(format|mime)|schema|structured.output|json.mode|grammar|output_config|tool.?(use|choice)/i],
  ["reasoningEffort", /effort|thinking|\bthink\b|reasoning.?config/i],
  ["cacheKey", /prompt.?cache|cache.?(point|control)|prompt caching/i],
  ["store", /\bstore\b/i],
];

const LIMIT_WORDS: readonly [LimitFault["problem"], RegExp][] = [
  ["too-low", /too (low|small)|below (the )?minimum|at least|be (greater|larger|>)|higher max|limit was reached/i],
  [
    "too-high",
    /too (large|high|big)|at most|exceed|above|less than|<=|maximum (allowed|value)|range|between|lower than/i,
  ],
];

const UNREACHABLE = /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|E(HOST|NET)UNREACH|UND_ERR_CONNECT_TIMEOUT|ERR_SSL_)/;
/** Undici gives a proxy's refusal no code of its own. */
const PROXY_REFUSAL = /^Proxy response/;

export function faultOf(error: unknown): Fault {
  if (error instanceof ReqfuseError) return { kind: "unusable", said: error.message };
  if (error instanceof CallFailure) return { kind: "too-long", said: error.message };
  const status = APICallError.isInstance(error) && refusingStatus(error);
  if (status) return refusalOf(error, status);

  const root = rootCause(error);
  const code = root instanceof Error && "code" in root ? String(root.code) : "";
  const said = messageOf(root) || code;
  if (root instanceof OversizedReply) return { kind: "runaway", said };
  if (/CERT|UNABLE_TO_VERIFY/.test(code)) return { kind: "certificate", said };
  if (UNREACHABLE.test(code) || PROXY_REFUSAL.test(said)) return { kind: "unreachable", said };
  if (code) return { kind: "lost", said: `the connection broke (${said})` };
  const garbled = APICallError.isInstance(error) || error instanceof SyntaxError || error instanceof ZodError;
  return { kind: "lost", said: garbled ? "the reply is not in the API's format" : said };
}

const rootCause = (error: unknown): unknown =>
  error instanceof Error && error.cause instanceof Error ? rootCause(error.cause) : error;

/** A gateway may answer 200, and give the refusal with its status in the body. */
function refusingStatus({ statusCode = 0, responseBody = "" }: APICallError): number | undefined {
  if (statusCode >= 300) return statusCode;
  if (!/^\s*\{\s*"error"\s*:\s*[{"]/.test(responseBody)) return undefined;
  return Number(/"code"\s*:\s*"?([45]\d\d)\b/.exec(responseBody)?.[1] ?? statusCode);
}

function refusalOf({ responseBody = "", responseHeaders = {}, message }: APICallError, statusCode: number): Fault {
  const words = wordsOf(responseBody) || message;
  const said = `HTTP ${statusCode}: ${words}`;
  // The body has the codes that the words lack. Only its start is searched, since some servers echo the prompt.
  const evidence = `${words.slice(0, 2000)} ${responseBody.slice(0, 4000)}`;
  const rule = REFUSALS.find(
    ([, status, pattern]) => status.test(`${statusCode}`) && (pattern?.test(evidence) ?? true),
  );
  const waitSeconds = waitOf(responseHeaders, responseBody);
  if (rule?.[0] === "too-long" && /max_\w*tokens|completion|output/i.test(words)) {
    return { kind: "too-long", said, limit: { problem: "overflow", numbers: [] } };
  }
  if (rule?.[0] === "rate-limit" && isSpentForToday(evidence, waitSeconds)) return { kind: "quota", said };
  if (rule) return { kind: rule[0], said, waitSeconds };
  const settings = SETTING_WORDS.filter(([, pattern]) => pattern.test(evidence)).map(([setting]) => setting);
  const limit = settings.includes("maxOutputTokens") ? limitFaultOf(words.slice(0, 2000)) : undefined;
  return { kind: settings.length > 0 ? "setting" : "rejected", said, settings, limit };
}

/**
 * A rolling daily limit names a wait after which a retry can succeed. Google names only the rest of the minute, which
 * does not help.
 */
function isSpentForToday(evidence: string, waitSeconds: number | undefined): boolean {
  if (evidence.includes("PerDay")) return (waitSeconds ?? 0) <= 60;
  return /per.day/i.test(evidence) && waitSeconds === undefined;
}

function limitFaultOf(words: string): LimitFault | undefined {
  const problem = LIMIT_WORDS.find(([, pattern]) => pattern.test(words))?.[0];
  // Digits that are joined to letters or dashes belong to a model's name or a date.
  const numbers = words.match(/(?<![\w.-])(\d{1,3}(,\d{3})+|\d+)(?![\w-])/g) ?? [];
  return problem && { problem, numbers: numbers.map((digits) => Number(digits.replaceAll(",", ""))) };
}

/** The message of a JSON error body, wherever the provider keeps it. */
function wordsOf(body: string): string {
  try {
    const parsed = JSON.parse(body);
    const words: unknown = parsed.error?.message ?? parsed.error ?? parsed.message ?? parsed.detail ?? parsed;
    return typeof words === "string" ? words : JSON.stringify(words);
  } catch {
    return body.trimStart().startsWith("<") ? "" : body;
  }
}

/** From `retry-after-ms`, `Retry-After` in seconds or as a date, Google's `retryDelay`, or "try again in 9m38s". */
function waitOf(headers: Record<string, string>, body: string): number | undefined {
  const after = headers["retry-after"] ?? /"retryDelay":\s*"([\d.]+)s"/.exec(body)?.[1] ?? "";
  const [worded, hours = 0, minutes = 0, rest = 0] =
    /again in (?=\d+[\d.]*[hms](?!s))(?:(\d+)h)?(?:(\d+)m)?(?:([\d.]+)s)?/.exec(body) ?? [];
  const readings = [
    Number(headers["retry-after-ms"]) / 1000,
    after ? Number(after) : Number.NaN,
    (Date.parse(after) - Date.now()) / 1000,
    worded ? Number(hours) * 3600 + Number(minutes) * 60 + Number(rest) : Number.NaN,
  ];
  const seconds = readings.find(Number.isFinite);
  return seconds === undefined ? undefined : Math.max(0, seconds);
}
