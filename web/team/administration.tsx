import { useMutation, useQuery } from "@tanstack/react-query";
import { ask } from "../connection/request.js";
import { team } from "../connection/team.js";
import { Badge } from "../parts/badge.js";
import { ErrorNotice, Loaded } from "../parts/states.js";
import { Table } from "../parts/table.js";
import { ActionForm, Card, RowButton, Secret, useAction } from "./actions.js";
import { Models } from "./models.js";
import type { PageProps } from "./team-app.js";

const account = team.accounts[":id"];

export function AdministrationPage({ me }: PageProps) {
  const accounts = useQuery({ queryKey: ["accounts"], queryFn: () => ask(team.accounts.$get()) });
  const action = useAction();
  const link = useMutation({
    mutationFn: (who: { id: string } | { name: string }) =>
      ask("id" in who ? account.link.$post({ param: who }) : team.accounts.$post({ json: who })),
  });
  const change = (id: string, json: { administrator?: boolean; disabled?: boolean }) => () =>
    action.mutate(() => account.$patch({ param: { id }, json }));
  const linked = accounts.data?.find(({ id }) => id === link.data?.id)?.name;
  return (
    <>
      <Card title="People">
        <Loaded query={accounts}>
          {(rows) => (
            <Table columns={["Name"]}>
              {rows.map(({ id, name, email, administrator, disabled }) => (
                <tr key={id}>
                  <td className="grow">
                    {name} <span className="muted">{email}</span>{" "}
                    {administrator && <Badge tone="info">Administrator</Badge>}{" "}
                    {disabled && <Badge tone="bad">Disabled</Badge>}
                  </td>
                  <td className="whole end">
                    {!disabled && <RowButton name="New link" of={name} onClick={() => link.mutate({ id })} />}
                    {id !== me.id && (
                      <>
                        <RowButton
                          name="Revoke sign-ins and tokens"
                          of={name}
                          onClick={() => action.mutate(() => account.credentials.$delete({ param: { id } }))}
                        />
                        <RowButton
                          name={administrator ? "Remove administrator role" : "Make administrator"}
                          of={name}
                          onClick={change(id, { administrator: !administrator })}
                        />
                        <RowButton
                          name={disabled ? "Enable" : "Disable"}
                          of={name}
                          onClick={change(id, { disabled: !disabled })}
                        />
                      </>
                    )}
                  </td>
                </tr>
              ))}
            </Table>
          )}
        </Loaded>
        <ErrorNotice error={action.error ?? link.error} />
        {link.data && <Secret what={`Sign-in link for ${linked}`} value={link.data.link} expires={link.data.expires} />}
        <ActionForm
          fields={{ name: { label: "Name of a new person, as the history will show it", required: true } }}
          action="Invite"
          onSubmit={async ({ name }) => link.mutate({ name })}
        />
      </Card>
      <Models />
    </>
  );
}
