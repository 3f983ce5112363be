import { useQuery } from "@tanstack/react-query";
import { useState } from "react";
import { isAtLeast } from "../../src/domain/roles.js";
import { formatDollars, plural } from "../../src/domain/wording.js";
import { ask, RequestError } from "../connection/request.js";
import { type ProjectSettings, teamProject } from "../connection/team.js";
import { Loaded } from "../parts/states.js";
import { ActionForm, amountOf, Card } from "./actions.js";
import { Members } from "./members.js";
import { modelsQuery } from "./models.js";
import { projectsQuery } from "./portfolio.js";
import type { PageProps } from "./team-app.js";
import { Uploads } from "./uploads.js";

interface Props {
  project: string;
  settings: ProjectSettings;
}

const SAVED = (
  <p className="notice good" role="status">
    Saved.
  </p>
);

export function ProjectPage({ me, query: { key: project = "" } }: PageProps) {
  const query = useQuery({
    queryKey: ["settings", project],
    queryFn: () => ask(teamProject.settings.$get({ param: { project } })),
  });
  return (
    <Loaded query={query}>
      {(settings) => (
        <>
          <div className="welcome spread">
            <h2>{settings.name}</h2>
            <a className="button primary" href={`/projects/${project}/`}>
              Open the workbench
            </a>
          </div>
          <Members project={project} settings={settings} />
          <Limits key={project} project={project} settings={settings} editable={me.administrator} />
          {isAtLeast(settings.role, "owner") && <Options project={project} settings={settings} />}
          {isAtLeast(settings.role, "owner") && <Uploads project={project} />}
          {me.administrator && <Deletion project={project} settings={settings} />}
        </>
      )}
    </Loaded>
  );
}

function Limits({ project, settings: { models, budget }, editable }: Props & { editable: boolean }) {
  const { data: defined = [] } = useQuery({ ...modelsQuery, enabled: editable });
  const { dollars = 0, unpriced = 0 } = useQuery(projectsQuery).data?.find(({ key }) => key === project)?.counts ?? {};
  const [chosen, setChosen] = useState(models);
  async function save(values: { budget: string }) {
    await teamProject.limits.$put({
      param: { project },
      json: { models: chosen, budget: amountOf(values.budget) ?? null },
    });
    return SAVED;
  }
  return (
    <Card title="Models and budget">
      <p className="muted">
        It may use {models.join(", ") || "no model yet"}, and has spent {formatDollars(dollars)}
        {budget === null ? ", with no limit" : ` of ${formatDollars(budget)}`}.
        {unpriced > 0 && ` That leaves out ${plural(unpriced, "call")} of unknown price.`}
        {editable && defined.length === 0 && " Define a model under Administration."}
      </p>
      {defined.map(({ name }) => (
        <label key={name} className="check">
          <input
            type="checkbox"
            checked={chosen.includes(name)}
            onChange={({ target }) =>
              setChosen(target.checked ? [...chosen, name] : chosen.filter((other) => other !== name))
            }
          />
          {name}
        </label>
      ))}
      {editable && (
        <ActionForm
          fields={{ budget: { label: "Total budget, in US dollars", value: String(budget ?? "") } }}
          action="Save limits"
          onSubmit={save}
        />
      )}
    </Card>
  );
}

function Options({ project, settings }: Props) {
  async function save({ name, approver }: { name: string; approver: string }) {
    await teamProject.settings.$put({ param: { project }, json: { name, independentApproval: approver === "other" } });
    return SAVED;
  }
  return (
    <Card title="Settings">
      <ActionForm
        fields={{
          name: { label: "Name", value: settings.name, required: true },
          approver: {
            label: "A baseline may be approved by",
            value: settings.independentApproval ? "other" : "any",
            options: [
              ["any", "Any approver"],
              ["other", "Any approver who neither made it nor wrote any of its changes"],
            ],
          },
        }}
        action="Save settings"
        onSubmit={save}
      />
      <p className="muted">
        <a href={`/api/projects/${project}/archive`} download>
          Download the whole project
        </a>
        , to keep it or to work on it locally after <code>reqfuse unpack</code>.
      </p>
    </Card>
  );
}

function Deletion({ project, settings }: Props) {
  async function remove({ name }: { name: string }): Promise<void> {
    if (name !== settings.name)
      throw new RequestError({ message: "That is not the project's name.", code: "input", fields: {} });
    await teamProject.$delete({ param: { project } });
    location.hash = "#projects";
  }
  return (
    <Card title="Delete the project">
      <p className="muted">Its decisions, baselines and files are deleted permanently. Download it first.</p>
      <ActionForm
        fields={{ name: { label: "Type its name to confirm", required: true } }}
        action="Delete"
        onSubmit={remove}
      />
    </Card>
  );
}
