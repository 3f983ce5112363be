import { useQuery } from "@tanstack/react-query";
import { isAtLeast, PROJECT_ROLES, type ProjectRole } from "../../src/domain/roles.js";
import { ask } from "../connection/request.js";
import { type ProjectSettings, teamProject } from "../connection/team.js";
import { ErrorNotice } from "../parts/states.js";
import { Table } from "../parts/table.js";
import { label } from "../wording.js";
import { ActionForm, Card, RowButton, useAction } from "./actions.js";

const ROLE_OPTIONS = PROJECT_ROLES.map((role): [string, string] => [role, label(role)]);

export function Members({ project, settings: { members, role } }: { project: string; settings: ProjectSettings }) {
  const isOwner = isAtLeast(role, "owner");
  const action = useAction();
  const { data: people = [] } = useQuery({
    queryKey: ["people", project],
    queryFn: () => ask(teamProject.people.$get({ param: { project } })),
    enabled: isOwner,
  });
  const others = people.filter(({ id }) => !members.some((member) => member.id === id));
  const member = teamProject.members[":id"];
  async function setRole(id: string, given: string): Promise<void> {
    await member.$put({ param: { project, id }, json: { role: given as ProjectRole } });
  }
  return (
    <Card title="Members">
      <p className="muted">
        A viewer reads and exports. A reviewer also decides and imports. An approver also approves baselines and accepts
        risks. An owner also runs models and manages the project.
      </p>
      {members.length > 0 && (
        <Table columns={["Name", "Role"]}>
          {members.map(({ id, name, role: held }) => (
            <tr key={id}>
              <td className="grow">{name}</td>
              <td>
                <select
                  aria-label={`Role of ${name}`}
                  disabled={!isOwner}
                  value={held}
                  onChange={({ target: { value } }) => action.mutate(() => setRole(id, value))}
                >
                  {ROLE_OPTIONS.map(([value, text]) => (
                    <option key={value} value={value}>
                      {text}
                    </option>
                  ))}
                </select>
              </td>
              <td className="end">
                {isOwner && (
                  <RowButton
                    name="Remove"
                    of={name}
                    onClick={() => action.mutate(() => member.$delete({ param: { project, id } }))}
                  />
                )}
              </td>
            </tr>
          ))}
        </Table>
      )}
      <ErrorNotice error={action.error} />
      {others.length > 0 && (
        <ActionForm
          fields={{
            id: {
              label: "Person",
              required: true,
              options: [
                ["", "Choose…"],
                ...others.map(({ id, name, email }): [string, string] => [id, email ? `${name} (${email})` : name]),
              ],
            },
            given: { label: "Role", value: "reviewer", options: ROLE_OPTIONS },
          }}
          action="Add member"
          onSubmit={({ id, given }) => setRole(id, given)}
        />
      )}
    </Card>
  );
}
