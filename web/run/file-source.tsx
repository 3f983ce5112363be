import { useMutation } from "@tanstack/react-query";
import { useRef, useState } from "react";
import { api, ask } from "../connection/api.js";
import { HOSTED_PROJECT } from "../connection/team.js";
import { Button } from "../parts/button.js";
import { ErrorNotice } from "../parts/states.js";

interface Props {
  /** Such as "a description". */
  what: string;
  hint: string;
  placeholder: string;
  accept?: string[];
  multiple?: boolean;
  /** Paths from the project's folder. */
  onChoose(paths: string[]): void;
}

async function upload(files: File[]): Promise<string[]> {
  const paths: string[] = [];
  for (const body of files)
    paths.push((await ask(api.uploads.$post({ query: { name: body.name } }, { init: { body } }))).path);
  return paths;
}

/** A file is picked or dropped, and so copied into the project's folder; or it is named, and read where it lies. */
export function FileSource({ what, hint, placeholder, accept, multiple, onChoose }: Props) {
  const picker = useRef<HTMLInputElement>(null);
  const [path, setPath] = useState("");
  const [over, setOver] = useState(false);
  const { mutate, isPending, error } = useMutation({ mutationFn: upload, onSuccess: onChoose });
  const take = (files: FileList | null): void => {
    if (files?.length) mutate([...files].slice(0, multiple ? undefined : 1));
  };
  return (
    <>
      <form
        className={over ? "drop over" : "drop"}
        onDragOver={(event) => {
          event.preventDefault();
          setOver(true);
        }}
        onDragLeave={() => setOver(false)}
        onDrop={(event) => {
          event.preventDefault();
          setOver(false);
          take(event.dataTransfer.files);
        }}
        onSubmit={(event) => {
          event.preventDefault();
          if (path.trim()) onChoose([path.trim()]);
          setPath("");
        }}
      >
        <div className="line">
          <Button onClick={() => picker.current?.click()}>{isPending ? "Copying…" : `Choose ${what}`}</Button>
          <input
            hidden={HOSTED_PROJECT !== undefined}
            aria-label={`Path of ${what}`}
            placeholder={placeholder}
            value={path}
            onChange={({ target }) => setPath(target.value)}
          />
          {path.trim() && <Button type="submit">Use</Button>}
        </div>
        <p className="caption">{hint}</p>
        <input
          ref={picker}
          type="file"
          hidden
          multiple={multiple}
          accept={accept?.join(",")}
          onChange={({ target }) => {
            take(target.files);
            target.value = "";
          }}
        />
      </form>
      <ErrorNotice error={error} />
    </>
  );
}
