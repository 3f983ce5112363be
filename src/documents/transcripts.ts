import { groupBy } from "../domain/collections.js";
import { type Description, type Figure, type Passage, placeOf, type Transcript } from "../domain/description.js";
import { digest } from "../domain/digest.js";
import { passageTexts } from "./passages.js";

const figureOmission = (figure: Figure): string =>
  `${placeOf(figure)}: left out a figure${figure.label && ` (${figure.label})`}, until a model that takes images has read it.`;

/** What a figure says: a person's correction, or else a model's reading. Undefined while there is neither. */
export const transcribedText = (transcript: Transcript | undefined): string | undefined =>
  transcript?.correction?.text ?? transcript?.reading?.text;

/** The description with a passage for each figure that has been read, in the figure's place. */
export function withTranscripts<Read extends Description>(
  description: Read,
  transcriptOf: (figure: string) => Transcript | undefined,
): Read {
  const { figures = [], omissions = [] } = description;
  if (figures.length === 0) return description;
  const own = description.passages.filter(({ figure }) => !figure);
  const at = groupBy(figures, ({ position }) => position);
  const readingsAt = (position: number): Passage[] =>
    (at.get(position) ?? []).flatMap((figure) => passagesOf(figure, transcriptOf(figure.id)));
  const earlier = new Set(figures.map(figureOmission));
  const unread = figures.filter(({ id }) => transcribedText(transcriptOf(id)) === undefined);
  return {
    ...description,
    passages: [...own.flatMap((passage, index) => [...readingsAt(index), passage]), ...readingsAt(own.length)],
    omissions: [...omissions.filter((omission) => !earlier.has(omission)), ...unread.map(figureOmission)],
  };
}

export const isFigureReading = ({ text }: Passage): boolean => text.startsWith("[Figure, ");

/** The mark is part of the text, so that it reaches every prompt, page and export that quotes the passage. */
function passagesOf({ id, file, heading, page }: Figure, transcript: Transcript | undefined): Passage[] {
  const { reading, correction } = transcript ?? {};
  const mark = correction ? "[Figure, corrected by a person]" : "[Figure, read by a model]";
  const paragraphs = (transcribedText(transcript) ?? "").split(/\n{2,}/).filter((text) => text.trim());
  return passageTexts(paragraphs.map((text) => ({ kind: "paragraph", text }))).map((words, part) => ({
    id: digest(`${mark} ${words}`, id, part),
    file,
    heading,
    ...(page && { page }),
    text: `${mark} ${words}`,
    figure: { id, ...(reading && { model: reading.model }), ...(correction && { correctedBy: correction.by }) },
  }));
}
