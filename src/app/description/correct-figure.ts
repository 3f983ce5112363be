import type { Transcript } from "../../domain/description.js";
import { ReqfuseError } from "../../domain/errors.js";
import { openStore } from "../../store/local/open.js";
import { currentUser } from "../project/decisions.js";
import { retranscribed, setDescription } from "./read-system.js";

export interface FigureCorrection {
  /** Default: the current folder. */
  project?: string;
  /** The figure's id. */
  figure: string;
  /** What the figure says. Empty leaves it out, and null goes back to the model's reading. */
  text: string | null;
  /** Default: the operating system's user. */
  by?: string;
}

/** Replaces a model's reading of a figure. The correction belongs to the image, so it outlives edits and redrafts. */
export async function correctFigure({
  project = ".",
  figure,
  text,
  by = currentUser(),
}: FigureCorrection): Promise<Transcript> {
  const store = await openStore(project);
  try {
    return await store.write(() => {
      const description = store.description();
      if (!description?.figures?.some(({ id }) => id === figure)) {
        throw new ReqfuseError(
          `The project has no figure ${figure}. A new figure can be corrected after the next run.`,
          { code: "not-found" },
        );
      }
      const correction = text === null ? undefined : { text: text.trim(), by, at: new Date().toISOString() };
      const transcript = { ...store.transcripts.get(figure), id: figure, correction };
      store.transcripts.put([transcript]);
      setDescription(
        store,
        retranscribed(description, (id) => store.transcripts.get(id)),
      );
      return transcript;
    });
  } finally {
    store.close();
  }
}
