import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { placeOf, secretText } from "../../src/domain/description.js";
import { plural } from "../../src/domain/wording.js";
import { api, ask } from "../connection/api.js";
import { Button } from "../parts/button.js";
import { FigureCard } from "../parts/figure.js";
import { Folded } from "../parts/folded.js";
import { Loaded } from "../parts/states.js";
import { change } from "./form.js";

/** Exactly what models would get of the chosen files, and what they would not. */
export function DescriptionPreview({ system, allowSecrets }: { system: string[]; allowSecrets: string[] }) {
  const preview = useQuery({
    queryKey: ["project", "describe", system],
    queryFn: () => ask(api.describe.$post({ json: { system } })),
    staleTime: 0,
  });
  return (
    <Loaded query={preview}>
      {({ passages, omissions, figures, secrets }) => (
        <>
          {secrets
            .filter(({ id }) => !allowSecrets.includes(id))
            .map((secret) => (
              <div key={`${secret.id} ${secretText(secret)}`} className="notice bad spread">
                <p>Nothing can be sent, because the description seems to contain {secretText(secret)}.</p>
                <Button className="small" onClick={() => change({ allowSecrets: [...allowSecrets, secret.id] })}>
                  Not a secret
                </Button>
              </div>
            ))}
          {omissions.length > 0 && (
            <section className="notice warn stack left-out" aria-label="Left out">
              <h3>Left out</h3>
              <Folded items={omissions} first={4} noun="omission" className="stack">
                {(omission) => <li key={omission}>{omission}</li>}
              </Folded>
            </section>
          )}
          <Disclosure title={`What models get: ${plural(passages.length, "passage")}`}>
            <Folded items={[...passages.entries()]} first={50} noun="passage" className="stack">
              {([index, passage]) => (
                <li key={passage.id} className="passage">
                  <p className="caption">
                    P{index + 1} · {placeOf(passage)}
                  </p>
                  {passage.text}
                </li>
              )}
            </Folded>
          </Disclosure>
          {figures.length > 0 && (
            <Disclosure title={plural(figures.length, "figure")}>
              <Folded items={figures} first={6} noun="figure" className="stack">
                {(figure) => (
                  <li key={figure.id}>
                    <FigureCard figure={figure} system={system} />
                  </li>
                )}
              </Folded>
            </Disclosure>
          )}
        </>
      )}
    </Loaded>
  );
}

/** Its content is made only once it is opened, since that may fetch images. */
function Disclosure({ title, children }: { title: string; children: ReactNode }) {
  const [open, setOpen] = useState(false);
  return (
    <details onToggle={({ currentTarget }) => setOpen(currentTarget.open)}>
      <summary>{title}</summary>
      {open && children}
    </details>
  );
}
