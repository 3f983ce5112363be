// Faults of wording that ISO/IEC/IEEE 29148 (5.2.5 and 5.2.7) warns of, as far as English words alone can show them.

export interface Doubt {
  kind: "vague-term" | "two-obligations" | "missing-subject";
  message: string;
}

const anyOf = (terms: string[]): RegExp =>
  new RegExp(String.raw`(?<![\p{L}/-])(?:${terms.join("|")})(?![\p{L}-])`, "giu");

/** Open ends, loopholes and matters of opinion. No test can settle them. */
const VAGUE = anyOf([
  "etc|and so (?:on|forth)|and the like|(?:but )?not limited to|tbd|tbc",
  "(?:as|if|when|where|whenever|wherever) (?:appropriate|applicable|feasible|necessary|needed|possible|practica(?:l|ble))(?! (?:to|for|by)\\b)",
  "as (?:far|much|soon|quickly|\\p{L}+) as (?:possible|practica(?:l|ble))|to the extent (?:possible|practica(?:l|ble))",
  "reasonabl[ey]|adequate(?:ly)?|appropriate(?:ly)?(?! (?:to|for)\\b)|suitabl[ey](?! for\\b)|properly",
  "user-friendly|easy to use|state[ -]of[ -]the[ -]art|best[ -]practices?|best[ -]efforts?",
  "(?:be|remain|kept) (?:(?:very|highly|fully) )?(?:secure|safe|fast|reliable|efficient|scalable)(?= *(?:[.,;]|and\\b|$))",
]);

/** Degrees, which are vague only in a sentence that gives no figure, parameter or numbered standard to go by. */
const UNMEASURED = anyOf([
  "timely|promptly|quickly|regularly|periodically|frequently|(?:on a|at) regular (?:basis|intervals)",
  "sufficient(?:ly)?(?! (?:to|for)\\b)|robust|industry[ -]standard",
  "strong(?= (?:encryption|cryptograph|passwords?|authentication|ciphers?|security))",
]);

const MEASURE =
  /\d|\[\[|\b(?:hour|dai|week|month|quarter|year|annual)ly\b|\b(?:second|minute|hour|day|week|month|year)s?\b/i;

const MODAL = /\b(?:shall|must|should)\b/gi;
const JOINS_CLAUSES = /[;,]|\b(?:and|but|or|while|whereas)\b/i;
/** In "the roles that must sign in", the modal describes something and asks for nothing. */
const IN_RELATIVE_CLAUSE =
  /\b(?:that|which|who|whose|when|where|whether|if|unless|until|because|how)\b(?:(?!\b(?:and|but|or)\b)[^,;])*$/i;

const LEADING_MODAL = /^(?:shall|must|should|needs? to|has to)\b/i;
const LEADING_PRONOUN = /^(?:it|they|this|these|there) (?:shall|must|should|will)\b/i;
/** Only verbs that are not also nouns, so that "Log entries are kept" is not taken for an order. */
const LEADING_ORDER =
  /^(?:always|never|do not|apply|authenticate|avoid|be|disable|enable|encrypt|enforce|ensure|implement|keep|maintain|make|prevent|protect|provide|reject|require|restrict|rotate|use(?! of\b)|validate)\s/i;

/** What a requirement quotes, or leaves to a parameter, is not its own wording. */
const withoutQuotations = (text: string): string =>
  text.replace(/\[\[[^[\]]*\]\]/g, "[[]]").replace(/"[^"]*"|“[^“”]*”/g, '""');

const sentencesOf = (text: string): string[] => text.split(/(?<=[.!?]) (?=\p{Lu})|\n/u);

function vagueTerms(sentence: string): Doubt[] {
  const terms = [...(sentence.match(VAGUE) ?? []), ...((!MEASURE.test(sentence) && sentence.match(UNMEASURED)) || [])];
  return terms.map((term) => ({ kind: "vague-term", message: `"${term}" is vague. Say what a test could check.` }));
}

function twoObligations(sentence: string): Doubt[] {
  const [opening = "", ...between] = sentence.split(MODAL).slice(0, -1);
  // "Should the link fail, the kiosk shall…" opens with a condition.
  const isCondition = opening === "" && /^should (?!not\b|be\b)/i.test(sentence);
  const isMain = (before: string): boolean => !IN_RELATIVE_CLAUSE.test(before.slice(-200));
  const further = between.filter((before) => isMain(before) && JOINS_CLAUSES.test(before)).length;
  const count = further + Number(!isCondition && isMain(opening));
  return count < 2
    ? []
    : [
        {
          kind: "two-obligations",
          message: `One sentence holds ${count} obligations. Make each a requirement of its own.`,
        },
      ];
}

function missingSubject(first: string): Doubt[] {
  const modals = first.match(MODAL)?.length ?? 0;
  const isCondition = modals > 1 && /^should (?!not\b|be\b)[^,]*,/i.test(first);
  const missing =
    (LEADING_MODAL.test(first) && !isCondition) ||
    LEADING_PRONOUN.test(first) ||
    (modals === 0 && LEADING_ORDER.test(first));
  return missing ? [{ kind: "missing-subject", message: "It does not say who or what has to do this." }] : [];
}

/** Warnings about a requirement's wording. They are heuristics: a warning may be wrong, and a fault may be missed. */
export function wordingDoubts(text: string): Doubt[] {
  const sentences = sentencesOf(
    withoutQuotations(text)
      .replace(/[^\S\n]+/g, " ")
      .trim(),
  );
  const doubts = [
    ...missingSubject(sentences[0] ?? ""),
    ...sentences.flatMap(vagueTerms),
    ...sentences.flatMap(twoObligations),
  ];
  return [...new Map(doubts.map((doubt) => [doubt.message.toLowerCase(), doubt])).values()];
}

/** The warnings that nobody has dismissed. */
export const openDoubts = ({ text, wordingKeptBy }: { text: string; wordingKeptBy: string | null }): Doubt[] =>
  wordingKeptBy === null ? wordingDoubts(text) : [];
