import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { saveFile } from "../connection/save-file.js";
import { Button } from "../parts/button.js";
import { ErrorNotice } from "../parts/states.js";

interface Props<Name extends string> {
  /** What the file's name says after the system's. */
  name: string;
  formats: { name: Name; extension: string }[];
  fetch(format: Name): Promise<{ blob(): Promise<Blob> }>;
}

export function Download<Name extends string>({ name, formats, fetch }: Props<Name>) {
  const [chosen, setChosen] = useState("docx");
  const format = formats.find((each) => each.name === chosen);
  const { mutate, isPending, error } = useMutation({
    mutationFn: async ({ name: kind, extension }: (typeof formats)[number]) =>
      saveFile(await (await fetch(kind)).blob(), `${name} ${kind === extension ? "" : kind}`, extension),
  });
  return (
    <>
      <select aria-label="Format" value={chosen} onChange={({ target }) => setChosen(target.value)}>
        {formats.map((each) => (
          <option key={each.name}>{each.name}</option>
        ))}
      </select>
      <Button className="small" disabled={isPending} onClick={() => format && mutate(format)}>
        {isPending ? "Writing…" : "Download"}
      </Button>
      <ErrorNotice error={error} />
    </>
  );
}
