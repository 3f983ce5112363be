import { CandidatePane } from "../candidate/candidate-pane.js";
import { DescriptionPane } from "../candidate/description-pane.js";
import { UnfinishedRun } from "../run/unfinished-run.js";
import { useQueueView } from "../state/queue-view.js";
import { ActionBar } from "./action-bar.js";
import { AfterRedraft } from "./after-redraft.js";
import { DepthControl } from "./depth-control.js";
import { FilterBar } from "./filter-bar.js";
import { Finished } from "./finished.js";
import { QueueList } from "./queue-list.js";

export function QueuePage() {
  return (
    <main className="queue-page">
      <section className="list-pane" aria-label="Queue">
        <FilterBar />
        <AfterRedraft />
        <QueueList />
        <DepthControl />
      </section>
      <div className="middle-pane">
        <UnfinishedRun linked />
        <Selected />
        <ActionBar />
      </div>
      <DescriptionPane />
    </main>
  );
}

function Selected() {
  const id = useQueueView(({ selected }) => selected);
  return id === undefined ? <Finished /> : <CandidatePane key={id} id={id} />;
}
