import { useQuery } from "@tanstack/react-query";
import { type ReactNode, useEffect } from "react";
import { api, ask } from "../connection/api.js";
import { may } from "../connection/team.js";
import { Loaded } from "../parts/states.js";
import { session, useLive } from "../state/live.js";
import { Approach } from "./approach.js";
import { ControlsStep } from "./controls-step.js";
import { DescriptionStep } from "./description-step.js";
import { EstimateCard } from "./estimate-card.js";
import { dropOutdatedChanges, requestOf, savedForm, useChanges } from "./form.js";
import { ModelsStep } from "./models-step.js";
import { ProgressCard } from "./progress-card.js";
import { RemovedFiles } from "./removed-files.js";
import { UnfinishedRun } from "./unfinished-run.js";

export const RunPage = () => (may("owner") ? <RunSetup /> : <RunStatus />);

const RunStatus = () => (
  <main className="page">
    <p className="notice info">Only an owner of this project can set up and start runs.</p>
    <UnfinishedRun />
    <ProgressCard />
  </main>
);

function RunSetup() {
  const setup = useQuery({ queryKey: ["project", "setup"], queryFn: () => ask(api.setup.$get()) });
  const hasProject = useLive(({ queue }) => Boolean(queue));
  const changes = useChanges();
  useEffect(() => setup.data && dropOutdatedChanges(savedForm(setup.data, true)), [setup.data]);
  return (
    <main className="page">
      {!hasProject && (
        <div className="welcome">
          <h2>Draft security requirements for a system</h2>
          <p className="muted">
            A model maps the system and its threats, and drafts from several viewpoints. You review one list, the most
            severe risks first.
            {session().folder && (
              <>
                {" "}
                The project will be kept in <code>{session().folder}</code>.
              </>
            )}
          </p>
        </div>
      )}
      <Loaded query={setup}>
        {(loaded) => {
          const form = { ...savedForm(loaded, hasProject), ...changes };
          const { system, models } = requestOf(form);
          // With no catalogue in the file, a selection alone would not say which one it is from.
          const catalog = loaded.config.controls ? {} : { controls: form.controls, select: form.select };
          const lacking = !system?.length ? "a description" : !models?.length ? "a model" : undefined;
          return (
            <div className="columns">
              <div className="stack loose">
                <Step number={1} title="System description">
                  <DescriptionStep form={form} />
                  {hasProject && <RemovedFiles />}
                </Step>
                <Step number={2} title="Controls">
                  <ControlsStep form={form} setup={loaded} />
                </Step>
                <Step number={3} title="Models">
                  <Approach chain={form.chain ?? loaded.chain} />
                  <ModelsStep form={form} setup={loaded} />
                </Step>
              </div>
              <div className="stack loose sticky">
                <ProgressCard />
                <EstimateCard request={requestOf({ ...catalog, ...changes })} lacking={lacking} />
              </div>
            </div>
          );
        }}
      </Loaded>
    </main>
  );
}

const Step = ({ number, title, children }: { number: number; title: string; children: ReactNode }) => (
  <section className="card stack">
    <h2>
      <span className="step">{number}</span> {title}
    </h2>
    {children}
  </section>
);
