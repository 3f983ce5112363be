import { useQuery } from "@tanstack/react-query";
import type { RunForm } from "../../src/server/api.js";
import { Button } from "../parts/button.js";
import { formatsQuery } from "../state/details.js";
import { FileSource } from "./file-source.js";
import { change } from "./form.js";

/** An upload's path without the numbered folder that a later version of it is kept in. */
const unversioned = (path: string): string => path.replace(/^inputs\/\d+\//, "inputs/");

export function DescriptionStep({ form: { system = [] } }: { form: RunForm }) {
  const formats = useQuery(formatsQuery).data;
  function add(paths: string[]): void {
    const byName = new Map([...system, ...paths].map((path) => [unversioned(path), path]));
    change({ system: [...byName.values()] });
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
      <FileSource
        what="a description"
        hint="Or drop files here: Markdown, Word, PDF, HTML or plain text."
        placeholder="or type the path of a file or folder"
        accept={formats?.descriptions}
        multiple
        onChoose={add}
      />
    </>
  );
}
