// Asks the models for what is missing in one gap, and shows the results.

import { useEffect, useRef } from "react";
import { create } from "zustand";
import { plural } from "../../src/domain/wording.js";
import type { Estimate, RunForm } from "../../src/server/api.js";
import { api, ask, type RequestError } from "../connection/api.js";
import { Button } from "../parts/button.js";
import { ErrorNotice, Loading } from "../parts/states.js";
import { EstimateCard } from "../run/estimate-card.js";
import { ProgressCard } from "../run/progress-card.js";
import { sync, useLive } from "../state/live.js";
import { useQueueView } from "../state/queue-view.js";
import { CandidateList } from "../system/candidate-list.js";

interface Hole {
  focus: NonNullable<RunForm["gaps"]>;
  /** In words. */
  about: string;
}

interface Search extends Hole {
  /** The candidates that were there before. */
  known: Set<string>;
  phase: "estimating" | "confirming" | "started";
  estimate?: Estimate;
  error?: RequestError;
}

const useSearch = create<{ search?: Search }>(() => ({}));

const update = (changes: Partial<Search>): void =>
  useSearch.setState(({ search }) => ({ search: search && { ...search, ...changes } }));

/** Starts at once, unless there is something to consent to, a warning or an error to read. */
async function lookFor(hole: Hole): Promise<void> {
  const known = new Set(useQueueView.getState().rows.map(({ id }) => id));
  useSearch.setState({ search: { ...hole, known, phase: "estimating" } });
  const json = { gaps: hole.focus };
  const estimate = await ask(api.estimate.$post({ json })).catch(() => undefined);
  if (!useSearch.getState().search) return;
  if (!estimate || estimate.needsConsent.length > 0 || estimate.budgetWarning) return update({ phase: "confirming" });
  try {
    await api.run.$post({ json });
    await sync();
    update({ phase: "started", estimate });
  } catch (error) {
    update({ phase: "confirming", error: error as RequestError });
  }
}

export function GapsButton(hole: Hole) {
  const running = useLive(({ run }) => run?.phase === "running");
  const estimating = useSearch(({ search }) => search?.phase === "estimating");
  return (
    <Button
      needs="owner"
      className="small"
      disabled={running || estimating}
      title="Asks the project's model"
      onClick={() => lookFor(hole)}
    >
      Look for what is missing
    </Button>
  );
}

export function GapsSearch() {
  const { search } = useSearch();
  const section = useRef<HTMLElement>(null);
  useEffect(() => {
    if (search?.phase === "estimating") section.current?.scrollIntoView();
  }, [search]);
  if (!search) return null;
  const { about, focus, phase, error } = search;
  return (
    <section className="card stack gaps" aria-label="Gaps" ref={section}>
      <div className="spread">
        <h2>What is missing for {about}</h2>
        <Button className="quiet small" onClick={() => useSearch.setState({ search: undefined })}>
          Close
        </Button>
      </div>
      <ErrorNotice error={error} />
      {phase === "estimating" && <Loading />}
      {phase === "confirming" && (
        <EstimateCard request={{ gaps: focus }} onStarted={() => update({ phase: "started", error: undefined })} />
      )}
      {phase === "started" && <Findings {...search} />}
    </section>
  );
}

function Findings({ known, estimate }: Search) {
  const finished = useLive(({ run }) => run?.phase === "finished");
  const found = useQueueView(({ rows }) => rows).filter(({ id }) => !known.has(id));
  if (!finished) {
    return (
      <>
        {estimate && <p>The description goes to {estimate.models.map(({ host }) => host).join(", ")}.</p>}
        <ProgressCard />
      </>
    );
  }
  return (
    <>
      <p role="status">
        {found.length > 0
          ? `${plural(found.length, "new candidate")} to read.`
          : "The model found no missing requirements."}
      </p>
      {found.length > 0 && <CandidateList rows={found} />}
    </>
  );
}
