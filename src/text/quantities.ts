import { fold } from "./words.js";

/** A number in a text, in digits or in words. */
export interface Quantity {
  /** What it measures: "time", the acronym that it follows (as in "TLS 1.3"), or "count". */
  dimension: string;
  /** Equal quantities have equal values: a time is in seconds. */
  value: string;
  start: number;
  end: number;
}

const DAY = 86_400;
/** Months are 30 days and years 12 months, so that "quarterly", "3 months" and "90 days" agree. */
const YEAR = 360 * DAY;

/** Seconds, the unit's names, and the words for "once in that time". */
const TIMES: [seconds: number, units: string, frequencies?: string][] = [
  [0.001, "ms|milli?se[ck]\\p{L}*|milisegundos?|毫秒"],
  [1, "s|secs?|seconde?s?|segundos?|sekunden?|秒"],
  [60, "mins?|minut[eoi][sn]?|分钟"],
  [3600, "h|hrs?|hours?|horas?|heures?|stunden?|小时", "hourly|stündlich\\p{L}*|每小时"],
  [DAY, "days?|d[ií]as?|jours?|tage?n?|天|日", "daily|diari(?:[ao]s?|amente)|täglich\\p{L}*|每天|每日"],
  [7 * DAY, "weeks?|semanas?|semaines?|wochen?|周", "weekly|semanal\\p{L}*|wöchentlich\\p{L}*|每周"],
  [30 * DAY, "months?|mes|meses|mois|monate?n?|个月", "monthly|mensu[ae]l\\p{L}*|monatlich\\p{L}*|每月"],
  [YEAR / 4, "quarters?|trimestres?|quartal|季度", "quarterly|trimestr[ai]\\p{L}*|vierteljährlich\\p{L}*|每季度"],
  [YEAR / 2, "semestres?", "(?:semi|bi)-?annual(?:ly)?|semestral\\p{L}*|halbjährlich\\p{L}*|每半年"],
  [YEAR, "years?|años?|ans?|jahre?n?|年", "ann?u[ae]l\\p{L}*|yearly|jährlich\\p{L}*|每年"],
];

const NUMERALS: Record<number, string> = {
  2: "two dos zwei deux",
  3: "three tres drei trois",
  4: "four cuatro vier quatre",
  5: "five cinco funf cinq",
  6: "six seis sechs",
  7: "seven siete sieben",
  8: "eight ocho acht huit",
  9: "nine nueve neun",
  10: "ten diez zehn dix",
  11: "eleven",
  12: "twelve doce zwolf douze",
  14: "fourteen catorce vierzehn",
  15: "fifteen quince funfzehn quinze",
  16: "sixteen dieciseis sechzehn",
  20: "twenty veinte zwanzig vingt",
  30: "thirty treinta dreißig trente",
  40: "forty cuarenta vierzig",
  50: "fifty cincuenta funfzig",
  60: "sixty sesenta sechzig soixante",
  70: "seventy setenta siebzig",
  80: "eighty ochenta achtzig",
  90: "ninety noventa neunzig",
};
const SPELT = new Map(
  Object.entries(NUMERALS).flatMap(([value, names]) => names.split(" ").map((name) => [name, Number(value)] as const)),
);
/** These are articles too, so they count only before a unit of time. */
const ONE = /^(?:one|an?|every|each|per|un[ae]?|cada|eine?[mnrs]?|jede[ns]?|chaque|一)$/;
const HAN_DIGITS = "零一二三四五六七八九";

const NUMBER = new RegExp(
  "(?<![\\p{sc=Latin}\\d])(?:(?<name>[A-Z]{2,})[ -]?v?)?(?<digits>\\d+(?:[.,]\\d+)*)(?![A-Za-z]*\\d)" +
    "|(?<han>[一二两三四五六七八九十]+)(?=[个次位天日周年秒分小])|每(?:小时|季度|半年|.)" +
    "|(?<word>(?:(?:[Ss]emi|[Bb]i)-)?\\p{sc=Latin}+)",
  "gu",
);
const UNIT = new RegExp(`[ \u00a0-]?(?:${TIMES.map(([, units]) => `(${units})`).join("|")})(?!\\p{sc=Latin})`, "iuy");
const FREQUENCY = new RegExp(`^(?:${TIMES.map(([, , words = "$."]) => `(${words})`).join("|")})$`, "iu");

const secondsOf = (match: RegExpExecArray | null): number | undefined =>
  match ? TIMES.find((_, row) => match[row + 1])?.[0] : undefined;

function readHan(numeral: string): number {
  const [first = 0, second] = numeral.split("十").map((digit) => HAN_DIGITS.indexOf(digit.replace("两", "二")));
  return second === undefined ? first : (first || 1) * 10 + second;
}

/** "10,000" and "10.000" are ten thousand; "1,5" is "1.5". It stays text, because version 1.10 is not 1.1. */
const readDigits = (digits: string): string => digits.replace(/[.,](?=\d{3}(?!\d))/g, "").replaceAll(",", ".");

const time = (seconds: number): Pick<Quantity, "dimension" | "value"> => ({
  dimension: "time",
  value: String(seconds === 365 * DAY ? YEAR : seconds),
});

/** Digits inside a name, as in "B2B" or "IPv6", are no quantity. */
export function quantitiesIn(text: string): Quantity[] {
  const quantities: Quantity[] = [];
  for (const { 0: token, index: start, groups: { name, digits, han, word } = {} } of text.matchAll(NUMBER)) {
    const end = start + token.length;
    const period = secondsOf(FREQUENCY.exec(token));
    if (period) quantities.push({ ...time(period), start, end });

    const plain = han ?? (word && fold(word)) ?? "";
    const one = ONE.test(plain);
    const amount = digits ? readDigits(digits) : one ? 1 : han ? readHan(han) : SPELT.get(plain);
    if (amount === undefined) continue;
    UNIT.lastIndex = end;
    const unit = secondsOf(UNIT.exec(text));
    // As in "a second factor".
    if (one && unit === 1) continue;
    const previous = quantities.at(-1);
    // "twenty-four" is one number.
    const tens = word && previous?.end === start - 1 && /^[2-9]0$/.test(previous.value) ? quantities.pop() : undefined;
    const value = tens ? Number(tens.value) + Number(amount) : amount;
    const from = tens?.start ?? start;
    if (unit) quantities.push({ ...time(Number(value) * unit), start: from, end: UNIT.lastIndex });
    else if (!one || tens) quantities.push({ dimension: name ?? "count", value: String(value), start: from, end });
  }
  return quantities;
}
