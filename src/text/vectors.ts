import { contentWords } from "./words.js";

/** Weights by stem. */
export type Vector = Map<string, number>;

interface Titled {
  text: string;
  title?: string | undefined;
}

/** The obligation comes first, and examples and reasons trail it: the word at this position counts half. */
const HALF_WEIGHT_AT = 15;
const TITLE_WEIGHT = 1.5;
/** Keeps a handful of texts from making every shared word look worthless. */
const PRIOR_TEXTS = 2;

function countWords({ text, title = "" }: Titled): Vector {
  const counts: Vector = new Map();
  const add = (stem: string, weight: number): void => void counts.set(stem, (counts.get(stem) ?? 0) + weight);
  for (const [position, stem] of contentWords(text).entries()) add(stem, 1 / (1 + position / HALF_WEIGHT_AT));
  if (!title) return counts;
  for (const stem of contentWords(title.replace(/(?<=\p{Ll})(?=\p{Lu})/gu, " "))) add(stem, TITLE_WEIGHT);
  return counts;
}

/** TF-IDF vectors of unit length, and the means to weigh another text on the same scale. */
export function weighTexts(texts: readonly Titled[]): { vectors: Vector[]; weigh: (text: Titled) => Vector } {
  const counted = texts.map(countWords);
  const holders: Vector = new Map();
  for (const counts of counted) for (const stem of counts.keys()) holders.set(stem, (holders.get(stem) ?? 0) + 1);

  function scale(vector: Vector): Vector {
    let squares = 0;
    for (const [stem, count] of vector) {
      const rarity = Math.log(1 + (texts.length + PRIOR_TEXTS) / ((holders.get(stem) ?? 1) + PRIOR_TEXTS));
      vector.set(stem, Math.sqrt(count) * rarity);
      squares += count * rarity * rarity;
    }
    const length = Math.sqrt(squares);
    for (const [stem, weight] of vector) vector.set(stem, weight / length);
    return vector;
  }
  return { vectors: counted.map(scale), weigh: (text) => scale(countWords(text)) };
}
