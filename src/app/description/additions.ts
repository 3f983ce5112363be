// The analyst's answers and notes, as passages at the end of the description.

import { passageTexts } from "../../documents/passages.js";
import { type Passage, placeOf, type Secret } from "../../domain/description.js";
import { digest } from "../../domain/digest.js";
import type { ScopeNote } from "../../domain/system-model.js";
import { correctionsOf } from "../../review/corrections.js";
import { Review } from "../../review/review.js";
import type { Store } from "../../store/store.js";

/** Used in place of a file name, so that every prompt, page and export tells where the passage came from. */
const SOURCE = "Added by the analyst";

export const isAddition = ({ file }: Passage): boolean => file === SOURCE;

/** The opening is repeated in each passage, since a citation shows only one. */
const passagesOf = (heading: string, opening: string, { text, by, at }: Omit<ScopeNote, "id">): Passage[] =>
  passageTexts([{ kind: "paragraph", text }]).map((words, part) => ({
    id: digest(SOURCE, heading, opening, words, part),
    file: SOURCE,
    heading,
    text: `${opening}${words}`,
    added: { by, at },
  }));

export function additionsOf(review: Review): Passage[] {
  const { answers, notes, parts } = correctionsOf(review);
  return [
    ...[...answers].flatMap(([id, answer]) =>
      passagesOf(`Answer to ${id}`, `Question: ${parts.questions.get(id)?.original.text}\nAnswer: `, answer),
    ),
    ...[...notes].flatMap(([id, note]) => passagesOf(`Note ${id} on scope and focus`, "", note)),
  ];
}

export const additionsIn = (store: Store): Passage[] =>
  additionsOf(new Review({ proposals: [], aliases: [], decisions: store.decisions.since(0) }));

export async function secretsAmong(additions: Passage[]): Promise<Secret[]> {
  if (additions.length === 0) return [];
  const { secretsIn } = await import("../../documents/secrets.js");
  const found = additions.map((passage) => {
    const file = { name: SOURCE, path: placeOf(passage), realPath: "" };
    return secretsIn({ file, blocks: [passage], neighbours: { read: [] } });
  });
  return (await Promise.all(found)).flat();
}
