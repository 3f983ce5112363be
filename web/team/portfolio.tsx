import { queryOptions, useQuery } from "@tanstack/react-query";
import type { InferResponseType } from "hono/client";
import { useState } from "react";
import { formatCount, plural } from "../../src/domain/wording.js";
import { ask } from "../connection/request.js";
import { team } from "../connection/team.js";
import { Badge, type Tone } from "../parts/badge.js";
import { Loaded } from "../parts/states.js";
import { Table } from "../parts/table.js";
import { label } from "../wording.js";
import { ActionForm, Card } from "./actions.js";
import type { PageProps } from "./team-app.js";

type Project = InferResponseType<typeof team.projects.$get>[number];

export const projectsQuery = queryOptions({
  queryKey: ["projects"],
  queryFn: () => ask(team.projects.$get()),
  refetchInterval: 15_000,
});

export function PortfolioPage({ me }: PageProps) {
  const projects = useQuery(projectsQuery);
  return (
    <>
      <Loaded query={projects}>
        {(rows) => (
          <Card title={plural(rows.length, "project")}>
            {rows.length > 0 ? (
              <Table columns={["System", "Decided", "Specification", "Needs attention"]}>
                {rows.map((project) => (
                  <ProjectRow key={project.key} project={project} />
                ))}
              </Table>
            ) : (
              <p className="muted">
                {me.administrator ? "Add the first one below." : `Ask a project's owner to add you, as ${me.name}.`}
              </p>
            )}
          </Card>
        )}
      </Loaded>
      {me.administrator && <NewProject />}
    </>
  );
}

function ProjectRow({ project: { key, name, role, counts, updating } }: { project: Project }) {
  const { candidates = 0, undecided = 0, requirements = 0, controls = 0, settledControls = 0 } = counts ?? {};
  const concerns: [count: number | undefined, what: string, Tone][] = [
    [counts?.unverifiedCritical, "critical unverified", "bad"],
    [counts?.stale, "stale", "warn"],
    [counts?.risksDue, counts?.risksDue === 1 ? "risk due" : "risks due", "warn"],
  ];
  return (
    <tr>
      <td className="system">
        <a href={`/projects/${key}/`}>{name}</a>
        <p className="caption">
          {label(role)}
          {updating && ", figures being updated"}
        </p>
      </td>
      <td className="whole">
        {candidates > 0
          ? `${formatCount(candidates - undecided)} of ${plural(candidates, "candidate")}`
          : "No candidates yet"}
        <span className="bar" aria-hidden>
          <i style={{ width: `${candidates && 100 * (1 - undecided / candidates)}%` }} />
        </span>
      </td>
      <td className="whole">
        {plural(requirements, "requirement")}
        <p className="caption">
          {formatCount(settledControls)} of {plural(controls, "control")} accounted for
        </p>
      </td>
      <td>
        <span className="chips">
          {concerns.map(
            ([count = 0, what, tone]) =>
              count > 0 && <Badge key={what} tone={tone}>{`${formatCount(count)} ${what}`}</Badge>,
          )}
        </span>
      </td>
      <td className="end">
        <a className="button quiet small" href={`#project?key=${key}`} aria-label={`Settings: ${name}`}>
          Settings
        </a>
      </td>
    </tr>
  );
}

function NewProject() {
  const [body, setBody] = useState<File>();
  async function create({ name }: { name: string }): Promise<void> {
    const { key } = await (body
      ? ask(team.archives.$post({ query: { name } }, { init: { body } }))
      : ask(team.projects.$post({ json: { name } })));
    location.hash = `#project?key=${key}`;
  }
  return (
    <Card title="New project">
      <ActionForm
        fields={{ name: { label: "Name of the system", required: true } }}
        action="Add project"
        onSubmit={create}
      >
        <label className="field">
          <span>From a local project, packed with “reqfuse pack” (optional)</span>
          <input type="file" accept=".zip" onChange={({ target }) => setBody(target.files?.[0])} />
        </label>
      </ActionForm>
    </Card>
  );
}
