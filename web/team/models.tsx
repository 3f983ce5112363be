import { queryOptions, useQuery } from "@tanstack/react-query";
import { ask, RequestError } from "../connection/request.js";
import { team } from "../connection/team.js";
import { ErrorNotice, Loaded } from "../parts/states.js";
import { Table } from "../parts/table.js";
import { ActionForm, amountOf, Card, RowButton, useAction } from "./actions.js";

export const modelsQuery = queryOptions({ queryKey: ["models"], queryFn: () => ask(team.models.$get()) });

async function define(values: Record<"model" | "input" | "output" | "context", string>): Promise<void> {
  const [input, output] = [amountOf(values.input), amountOf(values.output)];
  if ((input === undefined) !== (output === undefined))
    throw new RequestError({ message: "Give both prices, or neither.", code: "input", fields: {} });
  const price = input === undefined ? undefined : { input, output };
  await team.models.$put({ json: { model: values.model, price, contextTokens: amountOf(values.context) } });
}

export function Models() {
  const models = useQuery(modelsQuery);
  const action = useAction();
  return (
    <Card title="Models">
      <p className="muted">
        Allow them in each project's settings. Keys are read from the server's environment, and are never stored. To
        change a model, define it again.
      </p>
      <Loaded query={models}>
        {(rows) =>
          rows.length > 0 && (
            <Table columns={["Model", "Price per million tokens"]}>
              {rows.map(({ name, model, price, problem }) => (
                <tr key={name}>
                  <td className="grow">
                    <code>{model}</code>
                    {problem && <p className="notice warn">{problem}</p>}
                  </td>
                  <td className="whole muted">{price ? `$${price.input} in, $${price.output} out` : "Default"}</td>
                  <td className="end">
                    <RowButton
                      name="Remove"
                      of={name}
                      onClick={() => action.mutate(() => team.models.$delete({ query: { name } }))}
                    />
                  </td>
                </tr>
              ))}
            </Table>
          )
        }
      </Loaded>
      <ErrorNotice error={action.error} />
      <ActionForm
        fields={{
          model: { label: "provider:name or provider:name@URL", required: true },
          input: { label: "US dollars per million input tokens (optional)" },
          output: { label: "US dollars per million output tokens (optional)" },
          context: { label: "Context size (optional)" },
        }}
        action="Define model"
        onSubmit={define}
      />
    </Card>
  );
}
