import type { Passage } from "../../domain/description.js";
import type { Store } from "../../store/store.js";

/** For a purge: erases the text that is kept apart from the passages, in transcripts and in an earlier release's reading. */
export function eraseOtherReadings(store: Store, isGone: (passage: Passage) => boolean, replacement: string): void {
  const descriptions = store.descriptions.all();
  const current = new Set(store.description()?.figures?.map(({ id }) => id));
  const figures = descriptions.flatMap(({ passages }) =>
    passages.filter(isGone).flatMap(({ figure }) => figure?.id ?? []),
  );
  store.transcripts.remove(figures.filter((id) => !current.has(id)).flatMap((id) => store.transcripts.get(id) ?? []));
  store.descriptions.put(
    descriptions
      .filter(({ former }) => former?.some(({ passage }) => isGone(passage)))
      .map((description) => ({
        ...description,
        former: description.former?.map((one) =>
          isGone(one.passage) ? { ...one, passage: { ...one.passage, text: replacement } } : one,
        ),
      })),
  );
}
