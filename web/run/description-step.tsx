import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { unique } from "../../src/domain/collections.js";
import type { RunForm } from "../../src/server/api.js";
import { Button } from "../parts/button.js";
import { formatsQuery } from "../state/details.js";
import { DescriptionPreview } from "./description-preview.js";
import { FileSource } from "./file-source.js";
import { mayBeVersions } from "./file-versions.js";
import { change } from "./form.js";

export function DescriptionStep({ form: { system = [], allowSecrets = [] } }: { form: RunForm }) {
  const formats = useQuery(formatsQuery).data;
  /** Files that may replace another. They are no part of the description until the user has said which it is. */
  const [undecided, setUndecided] = useState<string[]>([]);
  const [repeated, setRepeated] = useState<string[]>([]);

  function add(paths: string[]): void {
    const [chosen, waiting] = [[...system], [...undecided]];
    for (const path of unique(paths).filter((one) => !system.includes(one) && !undecided.includes(one))) {
      (chosen.some((other) => mayBeVersions(path, other)) ? waiting : chosen).push(path);
    }
    setRepeated(unique(paths.filter((path, index) => system.includes(path) || paths.indexOf(path) < index)));
    setUndecided(waiting);
    change({ system: chosen });
  }

  function decide(path: string, chosen: string[]): void {
    setUndecided(undecided.filter((other) => other !== path));
    change({ system: chosen });
  }

  return (
    <>
      {system.map((path) => (
        <div key={path} className="notice spread">
          <code className="cut">{path}</code>
          <Button
            className="quiet small"
            aria-label={`Remove ${path}`}
            onClick={() => change({ system: system.filter((other) => other !== path) })}
          >
            Remove
          </Button>
        </div>
      ))}
      {undecided.map((path) => (
        <ReplaceQuestion key={path} path={path} system={system} onAnswer={(chosen) => decide(path, chosen)} />
      ))}
      {repeated
        .filter((path) => system.includes(path))
        .map((path) => (
          <p key={path} className="caption" role="status">
            <code>{path}</code> is already there, with the same content.
          </p>
        ))}
      <FileSource
        what="a description"
        hint="Or drop files here: documents, slides, diagrams, threat models or images."
        placeholder="or type the path of a file or folder"
        accept={formats?.descriptions}
        multiple
        onChoose={add}
      />
      {system.length > 0 && <DescriptionPreview system={system} allowSecrets={allowSecrets} />}
    </>
  );
}

function ReplaceQuestion({
  path,
  system,
  onAnswer,
}: {
  path: string;
  system: string[];
  onAnswer(system: string[]): void;
}) {
  const earlier = system.filter((other) => mayBeVersions(path, other));
  return (
    <div className="notice warn stack" role="alert">
      <p>
        Does <code>{path}</code> replace another file? If both stay, models get both, contradictions included.
      </p>
      <div className="buttons">
        {earlier.map((old) => (
          <Button key={old} onClick={() => onAnswer(system.map((other) => (other === old ? path : other)))}>
            Replace {old}
          </Button>
        ))}
        <Button onClick={() => onAnswer([...system, path])}>Keep both</Button>
        <Button className="quiet" onClick={() => onAnswer(system)}>
          Leave it out
        </Button>
      </div>
    </div>
  );
}
