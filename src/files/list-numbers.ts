const ROMAN = Object.entries({
  M: 1000,
  CM: 900,
  D: 500,
  CD: 400,
  C: 100,
  XC: 90,
  L: 50,
  XL: 40,
  X: 10,
  IX: 9,
  V: 5,
  IV: 4,
  I: 1,
});

function roman(number: number): string {
  const [letters = "", value = number] = ROMAN.find(([, value]) => value <= number) ?? [];
  return number > 0 ? letters + roman(number - value) : "";
}

/** After Z, Office goes on with AA, BB and CC. */
const letters = (number: number): string =>
  String.fromCharCode(65 + ((number - 1) % 26)).repeat(Math.ceil(number / 26));

/** An automatic number in a style as Word ("lowerRoman"), PowerPoint ("romanLcPeriod") or CSS ("lower-roman") names it. */
export function listNumber(number: number, style = ""): string {
  if (/zero/i.test(style)) return String(number).padStart(2, "0");
  if (!/roman|letter|alpha|latin/i.test(style) || !(number >= 1 && number < 4000)) return String(number);
  const capitals = /roman/i.test(style) ? roman(number) : letters(number);
  return /lower|Lc/.test(style) ? capitals.toLowerCase() : capitals;
}
