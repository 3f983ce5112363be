import { useQuery } from "@tanstack/react-query";
import { PROJECT_ROLES, ROLES, type Role } from "../../src/domain/roles.js";
import { ask } from "../connection/request.js";
import { team } from "../connection/team.js";
import { Badge } from "../parts/badge.js";
import { ErrorNotice, Loaded } from "../parts/states.js";
import { Table } from "../parts/table.js";
import { formatTime, label } from "../wording.js";
import { ActionForm, Card, RowButton, Secret, useAction } from "./actions.js";
import { projectsQuery } from "./portfolio.js";
import type { PageProps } from "./team-app.js";

type Option = [string, string];

const AGENT = "agent";

async function createToken({ name, project, role, days }: Record<"name" | "project" | "role" | "days", string>) {
  const rights = role === AGENT ? { role: "reviewer" as const, agent: true } : { role: role as Role };
  const json = { label: name, project: project || null, days: Number(days), ...rights };
  const { secret, expires } = await ask(team.credentials.$post({ json }));
  return <Secret what="New token" value={secret} expires={expires} />;
}

export function AccountPage({ me }: PageProps) {
  const credentials = useQuery({ queryKey: ["credentials"], queryFn: () => ask(team.credentials.$get()) });
  const { data: projects = [] } = useQuery(projectsQuery);
  const action = useAction();
  const reach = (project: string | null): string =>
    project ? (projects.find(({ key }) => key === project)?.name ?? "another project") : "all your projects";
  const roles = (me.administrator ? ROLES : PROJECT_ROLES).map((role): Option => [role, label(role)]);
  return (
    <>
      <div className="welcome spread">
        <h2>{me.name}</h2>
        <button
          type="button"
          onClick={() => action.mutate(() => team["sign-out"].$post().then(() => location.assign("/")))}
        >
          Sign out
        </button>
      </div>
      <Card title="Sign-ins and tokens">
        <Loaded query={credentials}>
          {(rows) => (
            <Table columns={["What", "Expires"]}>
              {rows.map(({ id, kind, label: name, role, agent, project, created, expires }) => (
                <tr key={id}>
                  <td className="grow">
                    {kind === "token" ? name : `Signed in on ${formatTime(created)}`}{" "}
                    {id === me.credential && <Badge tone="info">This browser</Badge>}
                    <p className="caption">
                      {kind === "token" ? `Token, as ${agent ? "an agent" : role}, for ${reach(project)}` : name}
                    </p>
                  </td>
                  <td className="whole muted">{formatTime(expires)}</td>
                  <td className="end">
                    <RowButton
                      name="Revoke"
                      of={name}
                      onClick={() => action.mutate(() => team.credentials[":id"].$delete({ param: { id } }))}
                    />
                  </td>
                </tr>
              ))}
            </Table>
          )}
        </Loaded>
        <ErrorNotice error={action.error} />
      </Card>
      <Card title="New API token">
        <p className="muted">For CI and agents. It acts in your name, and can never do more than you may.</p>
        <ActionForm
          fields={{
            name: { label: "What it is for", required: true },
            project: {
              label: "Project",
              options: [["", "All of mine"], ...projects.map(({ key, name }): Option => [key, name])],
            },
            role: { label: "Highest role", options: [...roles, [AGENT, "An agent, which only suggests"]] },
            days: {
              label: "Expires after",
              value: "90",
              options: [7, 30, 90, 365].map((days): Option => [String(days), `${days} days`]),
            },
          }}
          action="Create token"
          onSubmit={createToken}
        />
      </Card>
    </>
  );
}
