import { useQuery } from "@tanstack/react-query";
import { useRef, useState } from "react";
import { placeOf } from "../../src/domain/description.js";
import type { ElementAccount } from "../../src/review/system-coverage.js";
import { api, ask } from "../connection/api.js";
import { GapsButton, GapsSearch } from "../coverage/gaps.js";
import { Button } from "../parts/button.js";
import { Empty, Loaded } from "../parts/states.js";
import { useChanges } from "../run/form.js";
import { useLive } from "../state/live.js";
import { goTo, setQuery, useNavigation } from "../state/navigation.js";
import { useQueueView } from "../state/queue-view.js";
import { CandidateList } from "./candidate-list.js";
import { Diagram } from "./diagram.js";
import { askForSystemName } from "./forms.js";
import { systemQuery } from "./query.js";
import { Questions } from "./questions.js";
import { Elements, Flows, Threats } from "./tables.js";

export const SystemPage = () => (useLive(({ queue }) => Boolean(queue)) ? <ProjectSystem /> : <Drawings />);

function ProjectSystem() {
  const chosen = useNavigation(({ query }) => query.element);
  const name = useLive(({ queue }) => queue?.description?.title ?? "");
  const page = useRef<HTMLElement>(null);
  function onFocus(element: string): void {
    setQuery({ element });
    page.current?.scrollTo({ top: 0 });
  }
  return (
    <main className="page" ref={page}>
      <GapsSearch />
      <div className="spread">
        <h2>{name}</h2>
        <Button needs="reviewer" className="small" onClick={() => askForSystemName(name)}>
          Name the system
        </Button>
      </div>
      <Loaded query={useQuery(systemQuery)} forDecisions>
        {(model) => {
          const element = model.elements.find(({ id }) => id === chosen);
          const shown = { model, focus: element?.id ?? "" };
          return (
            <>
              {model.elements.length > 0 ? <Diagram {...shown} onFocus={onFocus} /> : <NoModel />}
              {element ? <ElementDetail element={element} /> : <Questions model={model} />}
              <Elements {...shown} onFocus={onFocus} />
              <Threats {...shown} />
              <Flows {...shown} />
            </>
          );
        }}
      </Loaded>
    </main>
  );
}

function ElementDetail({ element }: { element: ElementAccount }) {
  const passages = useLive(({ queue }) => queue?.description?.passages)?.filter(({ id }) =>
    element.passages.includes(id),
  );
  const rows = useQueueView((view) => view.rows).filter(
    ({ status, elements }) => status === "accepted" && elements.includes(element.id),
  );
  return (
    <div className="columns">
      <section className="card stack">
        <h2>What the description says of {element.name}</h2>
        {passages?.map((passage) => (
          <div key={passage.id} className="quote">
            <p className="caption">{placeOf(passage)}</p>
            {passage.text}
          </div>
        ))}
        {!passages?.length && <p className="muted">No passage is linked to it.</p>}
      </section>
      <section className="card stack">
        <div className="spread">
          <h2>Its requirements</h2>
          <GapsButton focus={{ element: element.id }} about={element.name} />
        </div>
        {rows.length > 0 ? <CandidateList rows={rows} /> : <p className="muted">None is accepted yet.</p>}
      </section>
    </div>
  );
}

const NoModel = () => (
  <Empty title="There is no system model yet">
    <p>
      A run builds one, unless it uses one of the paper's chains. A draw.io, Threat Dragon or OTM file in the
      description shows here at once.
    </p>
    <Button needs="owner" onClick={() => goTo("run")}>
      Set up a run
    </Button>
  </Empty>
);

/** Before there is a project: what is drawn in the files that are named so far. */
function Drawings() {
  const system = useChanges((changes) => changes.system);
  const [focus, setFocus] = useState("");
  const preview = useQuery({
    queryKey: ["drawings", system],
    queryFn: () => ask(api.describe.$post({ json: { system } })),
  });
  const isUnnamed = preview.error?.fields.setting === "system";
  return (
    <main className="page">
      {isUnnamed ? (
        <NoModel />
      ) : (
        <Loaded query={preview}>
          {({ drawn }) =>
            drawn.elements.length > 0 ? <Diagram model={drawn} focus={focus} onFocus={setFocus} /> : <NoModel />
          }
        </Loaded>
      )}
    </main>
  );
}
