import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { useState } from "react";
import type { ImportForm } from "../../src/server/api.js";
import { api, ask } from "../connection/api.js";
import { may } from "../connection/team.js";
import { Button } from "../parts/button.js";
import { ErrorNotice, Loading, Problem } from "../parts/states.js";
import { TablePicker } from "../parts/table-picker.js";
import { ReuseCard } from "../reuse/reuse-card.js";
import { FileSource } from "../run/file-source.js";
import { sync } from "../state/live.js";
import { currentUser } from "../state/user.js";
import { FilePlan } from "./file-plan.js";
import { PastImports } from "./past-imports.js";

export function ImportPage() {
  const [form, setForm] = useState<ImportForm>();
  const client = useQueryClient();
  const importing = useMutation({
    mutationFn: (json: ImportForm) => ask(api.imports.$post({ json: { ...json, by: currentUser() } })),
    onSuccess() {
      setForm(undefined);
      // Or what it decided would later arrive as a change by someone else.
      return Promise.all([sync(), client.invalidateQueries({ queryKey: ["imports"] })]);
    },
  });
  function choose(files: string[]): void {
    importing.reset();
    setForm({ files });
  }
  return (
    <main className="page stack loose">
      <section className="card stack">
        <h2>Import</h2>
        <FileSource
          what="a file to import"
          hint="Or drop it here: the team's requirements (a document, a spreadsheet or ReqIF), a filled-in worksheet, test results as JUnit XML, or drafts. You get a preview before anything is imported."
          placeholder="or type a path"
          multiple
          onChoose={choose}
        />
        {form && (
          <Preview form={form} busy={importing.isPending} onChange={setForm} onConfirm={() => importing.mutate(form)} />
        )}
        <ErrorNotice error={importing.error} />
        {importing.isSuccess && (
          <p className="notice good" role="status">
            Imported {importing.variables.files.join(", ")}.
          </p>
        )}
        {importing.data?.problems.map((problem) => (
          <Problem key={problem}>{problem}</Problem>
        ))}
      </section>
      {may("owner") && <ReuseCard />}
      <PastImports onUndo={importing.reset} />
    </main>
  );
}

interface PreviewProps {
  form: ImportForm;
  busy: boolean;
  onChange(form: ImportForm | undefined): void;
  onConfirm(): void;
}

function Preview({ form, busy, onChange, onConfirm }: PreviewProps) {
  const { files, sheet, columns } = form;
  const { data: plan, error } = useQuery({
    queryKey: ["import plan", form],
    queryFn: () => ask(api.imports.preview.$post({ json: form })),
    gcTime: 0,
    retry: false,
    refetchOnWindowFocus: false,
  });
  const setting = error?.fields.setting;
  return (
    <>
      {files.length === 1 && files[0] && (
        <TablePicker
          source={files[0]}
          use="import"
          layout={{ sheet, columns }}
          needed={setting === "columns" || setting === "sheet"}
          onChange={(layout) => onChange({ ...form, ...layout })}
        />
      )}
      {files.some((path) => /\.(pdf|docx|md|markdown|html?|txt)$/i.test(path)) && (
        <Extractor onChoose={(extractor) => onChange({ ...form, extractor })} />
      )}
      <ErrorNotice error={error} />
      {plan ? plan.files.map((file) => <FilePlan key={file.path} file={file} />) : !error && <Loading />}
      <div className="line">
        <Button className="primary" disabled={!plan || busy} onClick={onConfirm}>
          {busy ? "Importing…" : "Import"}
        </Button>
        <Button onClick={() => onChange(undefined)}>Cancel</Button>
      </div>
    </>
  );
}

/** The model is named here, and is sent nothing until its button is pressed. */
function Extractor({ onChoose }: { onChoose(model: string): void }) {
  const [model, setModel] = useState("");
  return (
    <div className="line">
      <input
        aria-label="A model to find the requirements"
        placeholder="Model for prose or a PDF, as provider:name"
        value={model}
        onChange={({ target }) => setModel(target.value)}
      />
      <Button disabled={!model.trim()} onClick={() => onChoose(model.trim())}>
        Send the document to the model
      </Button>
    </div>
  );
}
