/** A number in a text, in digits or in words. */
export interface Quantity {
  /** What it measures: "time", "size", the acronym that it follows (as in "TLS 1.3"), or "count". */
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
  [0.001, "ms|milli?se[ck][a-z]*|milisegundos?|毫秒"],
  [1, "s|secs?|seconde?s?|segundos?|sekunden?|秒"],
  [60, "mins?|minut[eoi][sn]?|分钟"],
  [3600, "h|hrs?|hours?|horas?|heures?|stunden?|小时", "hourly|stündlich[a-z]*|每小时"],
  [DAY, "days?|d[ií]as?|jours?|tage?n?|天|日", "daily|diari(?:[ao]s?|amente)|täglich[a-z]*|每天|每日"],
  [7 * DAY, "weeks?|semanas?|semaines?|wochen?|周", "weekly|semanal[a-z]*|wöchentlich[a-z]*|每周"],
  [30 * DAY, "months?|mes|meses|mois|monate?n?|个月", "monthly|mensu[ae]l[a-z]*|monatlich[a-z]*|每月"],
  [YEAR / 4, "quarters?|trimestres?|quartal|季度", "quarterly|trimestr[ai][a-z]*|vierteljährlich[a-z]*|每季度"],
  [YEAR / 2, "semestres?", "(?:semi|bi)-?annual(?:ly)?|semestral[a-z]*|halbjährlich[a-z]*|每半年"],
  [YEAR, "years?|años?|ans?|jahre?n?|年", "ann?u[ae]l[a-z]*|yearly|jährlich[a-z]*|每年"],
];

const NUMERALS: Record<number, string> = {
  2: "two dos zwei deux",
  3: "three tres drei trois",
  4: "four cuatro vier quatre",
  5: "five cinco fünf cinq",
  6: "six seis sechs",
  7: "seven siete sieben",
  8: "eight ocho acht huit",
  9: "nine nueve neun",
  10: "ten diez zehn dix",
  11: "eleven",
  12: "twelve doce zwölf douze",
  14: "fourteen catorce vierzehn",
  15: "fifteen quince fünfzehn quinze",
  16: "sixteen dieciséis sechzehn",
  20: "twenty veinte zwanzig vingt",
  30: "thirty treinta dreißig trente",
  40: "forty cuarenta vierzig",
  50: "fifty cincuenta fünfzig",
  60: "sixty sesenta sechzig soixante",
  70: "seventy setenta siebzig",
  80: "eighty ochenta achtzig",
  90: "ninety noventa neunzig",
};
const SPELT = new Map(
  Object.entries(NUMERALS).flatMap(([value, names]) => names.split(" ").map((name) => [name, Number(value)] as const)),
);
/** These are articles too, so they count only before a unit of time, or as in "one session per user". */
const ONE = "one|an?|every|each|per|un[ae]?|cada|eine?[mnrs]?|jede[ns]?|chaque";
const HAN_DIGITS = "零一二三四五六七八九";

// Unicode properties would be more general here, and several times slower.
const LETTER = "[a-zß-öø-ÿ]";
const UNITS = TIMES.map(([, units]) => units);
const FREQUENCIES = TIMES.map(([, , words]) => words);
const FREQUENCY = FREQUENCIES.filter(Boolean).join("|");
const NUMBER = new RegExp(
  `(?<!${LETTER})(?:(${FREQUENCY})|(${[...SPELT.keys()].join("|")}|one(?= [a-z ]{1,30} per )|(?:${ONE})(?=[ -](?:${UNITS.join("|")})\\b)))(?!${LETTER})` +
    `|([一二两三四五六七八九十]+)(?=[个次位天日周年秒分小])|(\\d+(?:[.,]\\d+)*)`,
  "gi",
);
const UNIT = new RegExp(`[ \u00a0-]?(?:${UNITS.map((units) => `(${units})`).join("|")})(?!${LETTER})`, "iy");
const PERIOD = new RegExp(`^(?:${FREQUENCIES.map((words = "$.") => `(${words})`).join("|")})$`, "i");
const ACRONYM_BEFORE = /\b([A-Z]{2,})[ -]?v?$/;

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

/** Digits inside a name, as in "B2B" or "Log4j", are no quantity. Those that end an acronym are, as in "AES256". */
function readNumeral(text: string, start: number, digits: string): Quantity | undefined {
  const end = start + digits.length;
  const before = text.slice(Math.max(0, start - 12), start);
  const acronym = ACRONYM_BEFORE.exec(before);
  if (/^[a-z]+\d/i.test(text.slice(end, end + 8)) || (!acronym && /[a-z]$/i.test(before))) return undefined;
  const [prefix = "", dimension = "count"] = acronym ?? [];
  return { dimension, value: readDigits(digits), start: start - prefix.length, end };
}

function withUnit(text: string, quantity: Quantity): Quantity {
  const [size, prefix = ""] = /^ ?([kmgt])i?b\b/i.exec(text.slice(quantity.end, quantity.end + 6)) ?? [];
  if (size) {
    const bytes = Number(quantity.value) * 1024 ** " kmgt".indexOf(prefix.toLowerCase());
    return { dimension: "size", value: String(bytes), start: quantity.start, end: quantity.end + size.length };
  }
  UNIT.lastIndex = quantity.end;
  const unit = secondsOf(UNIT.exec(text));
  return unit ? { ...time(Number(quantity.value) * unit), start: quantity.start, end: UNIT.lastIndex } : quantity;
}

export function quantitiesIn(text: string): Quantity[] {
  const quantities: Quantity[] = [];
  for (const { 0: token, 1: frequency, 2: word, 3: han, 4: digits, index: start } of text.matchAll(NUMBER)) {
    const span = { start, end: start + token.length };
    if (frequency) quantities.push({ ...time(secondsOf(PERIOD.exec(frequency)) ?? 0), ...span });
    else if (digits) {
      const numeral = readNumeral(text, start, digits);
      if (numeral) quantities.push(withUnit(text, numeral));
    } else {
      // "Twenty-four" is one number.
      const last = quantities.at(-1);
      const tens = word && last?.end === start - 1 && /^[2-9]0$/.test(last.value) ? quantities.pop() : undefined;
      const amount = Number(tens?.value ?? 0) + (han ? readHan(han) : (SPELT.get(token.toLowerCase()) ?? 1));
      const quantity = withUnit(text, {
        ...span,
        dimension: "count",
        value: String(amount),
        start: tens?.start ?? start,
      });
      // "A second factor" is no time, and 一个 is no count.
      if (quantity.value !== "1" || /^one$/i.test(token)) quantities.push(quantity);
    }
  }
  return quantities;
}
