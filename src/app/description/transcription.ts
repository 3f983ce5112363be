import { transcribedText } from "../../documents/transcripts.js";
import { type Figure, placeOf, type Transcript } from "../../domain/description.js";
import { messageOf, ReqfuseError } from "../../domain/errors.js";
import { CallFailure, type Model } from "../../domain/question.js";
import type { StoredDescription } from "../../domain/records.js";
import { plural } from "../../domain/wording.js";
import type { Store } from "../../store/store.js";
import { fromProject } from "../config/layout.js";
import { allOrHalt } from "../run/concurrency.js";
import type { StepContext } from "../run/context.js";
import type { ChosenModel } from "../run/roles.js";
import { retranscribed } from "./read-system.js";

/** A figure that is still to be read, and the drafters that might, in the order they were named. */
export interface FigureDue {
  figure: Figure;
  readers: [ChosenModel, ...ChosenModel[]];
}

export function figuresDue(store: Store, { figures = [] }: StoredDescription, drafters: ChosenModel[]): FigureDue[] {
  const able = drafters.filter(({ takesImages, spec }) => takesImages ?? spec.provider !== "local");
  return figures.flatMap((figure) => {
    const transcript = store.transcripts.get(figure.id);
    const [first, ...rest] = able.filter(
      ({ spec, takesImages }) => takesImages || !transcript?.refusedBy?.includes(spec.name),
    );
    return first && transcribedText(transcript) === undefined
      ? [{ figure, readers: [first, ...rest] as FigureDue["readers"] }]
      : [];
  });
}

/** Puts new transcripts in the store, and returns the description with them. It must then have some text. */
export function stageTranscripts(
  store: Store,
  description: StoredDescription,
  transcripts: Transcript[],
): StoredDescription {
  store.transcripts.put(transcripts.map((transcript) => ({ ...store.transcripts.get(transcript.id), ...transcript })));
  const read = retranscribed(description, (id) => store.transcripts.get(id));
  if (read.passages.length > 0) return read;
  const message = `${read.figures?.[0]?.file} has only images and no text, like a scan. Use a model that accepts images, or run OCR on it first.`;
  throw new ReqfuseError(message, { setting: "models" });
}

/** An image of the largest size that is sent, and a diagram's transcript. */
export const TYPICAL_READING = { calls: 1, inputTokens: 1800, cachedTokens: 0, outputTokens: 250 };

/** What the dry run plans with, since a transcript changes the description and so may lead to a redraft. */
export const expectedTranscripts = (due: FigureDue[]): Transcript[] =>
  due.map(({ figure, readers }) => ({
    id: figure.id,
    reading: { text: "word ".repeat(TYPICAL_READING.outputTokens), model: readers[0].spec.name },
  }));

type Context = Omit<StepContext, "briefing"> & { folder: string; system: string[] };

/** Has each figure read by the first drafter that takes images. One that fails stays left out, until the next run. */
export async function transcribeFigures(due: FigureDue[], context: Context): Promise<Transcript[]> {
  if (due.length === 0) return [];
  const { store, model, progress, halt, folder, system } = context;
  const [{ readWithImages }, { transcribe }] = await Promise.all([
    import("../../documents/read-description.js"),
    import("../../documents/transcribe.js"),
  ]);
  const { images } = await readWithImages(system.map((path) => fromProject(folder, path)));
  progress.note(`Reading ${plural(due.length, "figure")} first.`);
  progress.expect(due.length);

  async function read({ figure, readers }: FigureDue): Promise<Transcript | undefined> {
    const models = readers.map(({ spec }) => model(spec.name));
    const refuses = ({ takesImages }: Model): boolean => takesImages === false;
    for (const reader of models) {
      if (refuses(reader)) continue;
      try {
        const image = await images.get(figure.id)?.load();
        if (!image) throw new ReqfuseError("Its file changed during the run.");
        const text = await transcribe(reader, image);
        if (text === undefined) continue;
        progress.finish(1);
        return { id: figure.id, reading: { text, model: reader.name } };
      } catch (error) {
        if (refuses(reader)) continue;
        if (error instanceof CallFailure) progress.fail(1, error);
        else if (error instanceof ReqfuseError && error.code === "input") {
          progress.note(`The figure in ${placeOf(figure)} cannot be shown to a model. ${messageOf(error)}`);
          progress.expect(-1);
        } else throw error;
        return undefined;
      }
    }
    progress.expect(-1);
    return {
      id: figure.id,
      refusedBy: [...(store.transcripts.get(figure.id)?.refusedBy ?? []), ...models.map(({ name }) => name)],
    };
  }

  // The first goes alone, to learn which models take images. Few go at once, since each image is held in memory.
  const transcripts: Transcript[] = [];
  const waiting = [...due];
  const next = async (): Promise<void> => {
    const one = waiting.shift();
    const transcript = one && (await read(one));
    if (transcript) transcripts.push(transcript);
  };
  await next();
  await allOrHalt(
    Array.from({ length: 8 }, async () => {
      while (waiting.length > 0) await next();
    }),
    halt,
  );
  return transcripts;
}
