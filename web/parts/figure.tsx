import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { useState } from "react";
import { placeOf } from "../../src/domain/description.js";
import type { DescriptionPreview } from "../../src/server/api.js";
import { api, ask } from "../connection/api.js";
import { Badge } from "./badge.js";
import { Button } from "./button.js";
import { ErrorNotice, Loaded } from "./states.js";

type Figure = DescriptionPreview["figures"][number];

/** A figure's image beside what it was read as, which can be corrected. `system` is for files that are not saved yet. */
export function FigureCard({ figure, system }: { figure: Figure; system?: string[] }) {
  const { id, label, reading, correction } = figure;
  const text = correction?.text ?? reading?.text;
  const [draft, setDraft] = useState<string>();
  const queries = useQueryClient();
  const save = useMutation({
    mutationFn: (corrected: string | null) =>
      ask(api.figure.correction.$post({ json: { figure: id, text: corrected } })),
    onSuccess: () => queries.invalidateQueries({ queryKey: ["project"] }).then(() => setDraft(undefined)),
  });
  return (
    <figure className="figure-card">
      <FigureImage id={id} name={label || `Figure in ${placeOf(figure)}`} system={system} />
      <figcaption className="stack">
        <p className="caption">{placeOf(figure)}</p>
        <p>
          {correction ? (
            <Badge tone="good">Corrected by {correction.by}</Badge>
          ) : reading ? (
            <Badge tone="warn">Read by {reading.model}</Badge>
          ) : (
            <Badge>Not read yet</Badge>
          )}
        </p>
        {draft === undefined ? (
          <p className="passage">{text === "" ? "This figure is left out of the description." : text}</p>
        ) : (
          <textarea
            aria-label="What the figure says"
            rows={8}
            value={draft}
            onChange={({ target }) => setDraft(target.value)}
          />
        )}
        <ErrorNotice error={save.error} />
        <div className="buttons">
          {draft === undefined ? (
            <>
              <Button className="small" onClick={() => setDraft(text ?? "")}>
                Correct
              </Button>
              {correction && reading && (
                <Button className="quiet small" onClick={() => save.mutate(null)}>
                  Restore the model's reading
                </Button>
              )}
            </>
          ) : (
            <>
              <Button className="primary small" disabled={save.isPending} onClick={() => save.mutate(draft)}>
                Save the correction
              </Button>
              <Button className="quiet small" onClick={() => setDraft(undefined)}>
                Cancel
              </Button>
            </>
          )}
        </div>
      </figcaption>
    </figure>
  );
}

/** Drawn on a canvas, because an `<img>` cannot send the session's token. */
export function FigureImage({ id, name, system }: { id: string; name: string; system?: string[] }) {
  const [isEnlarged, setEnlarged] = useState(false);
  const image = useQuery({
    queryKey: ["figure", id],
    queryFn: async () =>
      createImageBitmap(await (await api.figure.image.$post({ json: { figure: id, system } })).blob()),
    staleTime: Infinity,
  });
  return (
    <Loaded query={image}>
      {(bitmap) => (
        <Button
          className="figure-image"
          aria-label={`Enlarge ${name}`}
          aria-pressed={isEnlarged}
          onClick={() => setEnlarged(!isEnlarged)}
        >
          <canvas
            width={bitmap.width}
            height={bitmap.height}
            ref={(canvas) => canvas?.getContext("2d")?.drawImage(bitmap, 0, 0)}
          />
        </Button>
      )}
    </Loaded>
  );
}
