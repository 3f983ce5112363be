import { useQuery } from "@tanstack/react-query";
import { sumOf } from "../../src/domain/collections.js";
import { ask } from "../connection/request.js";
import { teamProject } from "../connection/team.js";
import { ErrorNotice } from "../parts/states.js";
import { Card, RowButton, useAction } from "./actions.js";

const size = (bytes: number): string =>
  bytes < 2 ** 20 ? `${Math.ceil(bytes / 2 ** 10)} KB` : `${(bytes / 2 ** 20).toFixed(1)} MB`;

export function Uploads({ project }: { project: string }) {
  const param = { project };
  const { data } = useQuery({
    queryKey: ["uploads", project],
    queryFn: () => ask(teamProject.uploads.$get({ param })),
  });
  const { mutate, error } = useAction();
  if (!data?.uploads.length) return null;
  const total = sumOf(data.uploads, ({ bytes }) => bytes);
  return (
    <Card title="Uploads">
      <p className="muted">
        {size(total)} of {size(data.quota)} used. Removing a file keeps what was imported from it. Removing a figure or
        an included file takes it out of the description.
      </p>
      {data.uploads.map(({ path, bytes, inUse }) => (
        <p key={path} className="spread">
          <span className="cut">
            {path} <span className="muted">{size(bytes)}</span>
          </span>
          {inUse ? (
            <span className="muted whole">In use</span>
          ) : (
            <RowButton
              name="Remove"
              of={path}
              onClick={() => mutate(() => teamProject.uploads.$delete({ param, query: { path } }))}
            />
          )}
        </p>
      ))}
      <ErrorNotice error={error} />
    </Card>
  );
}
