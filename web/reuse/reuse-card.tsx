import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import { useState } from "react";
import { api, ask } from "../connection/api.js";
import { FilePlan } from "../import/file-plan.js";
import { Button } from "../parts/button.js";
import { ErrorNotice, Loading } from "../parts/states.js";
import { FileSource } from "../run/file-source.js";
import { goTo } from "../state/navigation.js";
import { currentUser } from "../state/user.js";

interface Choice {
  source: string;
  baseline?: string;
}

export function ReuseCard() {
  const [choice, setChoice] = useState<Choice>();
  const client = useQueryClient();
  const taking = useMutation({
    mutationFn: (json: Choice) => ask(api.reuse.$post({ json: { ...json, by: currentUser() } })),
    onSuccess() {
      setChoice(undefined);
      return client.invalidateQueries({ queryKey: ["imports"] });
    },
  });
  function choose([source = ""]: string[]): void {
    taking.reset();
    setChoice({ source });
  }
  return (
    <section className="card stack" aria-label="Another system's baseline">
      <h2>Start from another system's baseline</h2>
      <FileSource
        what="a baseline"
        hint="Or drop its JSON export here. Its requirements become candidates. To get its reasons for rejection too, give the project's folder instead."
        placeholder="or type the project's folder"
        accept={[".json"]}
        onChoose={choose}
      />
      {choice && (
        <Preview choice={choice} busy={taking.isPending} onChange={setChoice} onConfirm={() => taking.mutate(choice)} />
      )}
      <ErrorNotice error={taking.error} />
      {taking.data && (
        <div className="notice good spread" role="status">
          <p>{taking.data.summary}. The next run adapts them to this system, and drafts what is missing.</p>
          <Button needs="owner" onClick={() => goTo("run")}>
            Go to Run
          </Button>
        </div>
      )}
    </section>
  );
}

interface PreviewProps {
  choice: Choice;
  busy: boolean;
  onChange(choice: Choice | undefined): void;
  onConfirm(): void;
}

function Preview({ choice, busy, onChange, onConfirm }: PreviewProps) {
  const { data: plan, error } = useQuery({
    queryKey: ["reuse plan", choice],
    queryFn: () => ask(api.reuse.$post({ json: { ...choice, dryRun: true } })),
    gcTime: 0,
    retry: false,
    refetchOnWindowFocus: false,
  });
  const baselines = (error?.fields.setting === "baseline" && error.fields.choices) || [];
  return (
    <>
      {baselines.length === 0 && <ErrorNotice error={error} />}
      {baselines.length > 0 && (
        <div className="line">
          Which of its baselines?
          {baselines.map((baseline) => (
            <Button key={baseline} onClick={() => onChange({ ...choice, baseline })}>
              {baseline}
            </Button>
          ))}
        </div>
      )}
      {plan ? <FilePlan file={plan} /> : !error && <Loading />}
      {plan?.notes.map((note) => (
        <p key={note} className="caption">
          {note}
        </p>
      ))}
      <div className="line">
        <Button className="primary" disabled={!plan || busy} onClick={onConfirm}>
          Add them as candidates
        </Button>
        <Button onClick={() => onChange(undefined)}>Cancel</Button>
      </div>
    </>
  );
}
